#include "chapters/05_stencil/morphology/problem.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "chapters/05_stencil/pieces.hpp"
#include "common/base/text.hpp"
#include "common/ladder/ceiling.hpp"

namespace stencil::morphology {
namespace {

const auto study_option =
    flag_option("--study", "Repeat experiments from a 2008 card; --output takes a .csv")
        .is_about(About::report)
        .excluding({"--input", "--mask", "--border"}, "it uses its own picture, mask and border");

Step make_step(const Mask& mask, bool dilate) {
    Step step{{.in = {}, .dilate = dilate, .mask_size = mask.size}, {}, {}};
    step.mask = mapped(mask.weights, [](double weight) -> Pixel { return weight != 0; });
    if (dilate) {
        std::ranges::reverse(step.mask);
    }
    const auto [width, height] = mask.size;
    for (int i = 0; i < width * height; ++i) {
        if (step.mask[i] != 0) {
            step.offsets.push_back(make_int2(i % width - width / 2, i / width - height / 2));
        }
    }
    return step;
}

// What job.hpp promises of `spare`.
Extent spare_size(Extent image, Extent mask) {
    const Extent padded = with_reach(image, mask);
    return {padded.width, std::max(padded.height, is_large(mask) ? turned_pitch(image) : 0)};
}

class MorphologyTrial : public PictureTrial<Pixel> {
public:
    MorphologyTrial(GreyImage image, const Settings& settings)
        : image_(std::move(image)),
          settings_(settings),
          in_(image_),
          out_(image_.size),
          spare_(spare_size(image_.size, settings.mask.size)),
          job_{steps_of(settings), spare_.data(), settings.mask.is_rectangle(),
               settings.pixels_per_thread} {
        Source from = in_.source(settings.border);
        for (Step& step : job_.steps) {
            step.pass.in = from;
            step.pass.out = &step == &job_.steps.back() ? out_.data() : spare_.data();
            step.pass.mask = masks_.emplace_back(step.mask).data();
            from.pixels = step.pass.out;
        }
    }

    [[nodiscard]] std::string description() const override {
        return fmt::format("{} {} pixels with the mask {}, border {}", settings_.op,
                           to_string(image_.size), settings_.mask.name, name_of(settings_.border));
    }

    [[nodiscard]] Work work() const override { return {1e-9 * image_.size.area(), "Gpixel/s"}; }
    std::vector<Entry> entries() override { return entries_for(job_); }
    Entry ceiling() override { return copy_ceiling(image_.size.area(), job_.steps.size()); }
    DeviceImage result() override { return out_.image(); }

    void reset() override {
        out_.poison();
        spare_.poison();
    }

private:
    std::vector<Pixel> expected() override { return reference(image_, settings_).pixels; }

    GreyImage image_;
    Settings settings_;
    DevicePicture in_, out_, spare_;
    std::vector<DeviceBuffer<Pixel>> masks_;
    Job job_;
};

// A large mask on a large image would keep the lower rungs busy for minutes.
struct TopRungsOnly : MorphologyTrial {
    using MorphologyTrial::MorphologyTrial;

    static std::unique_ptr<Trial> make(GreyImage image, const Settings& settings) {
        return std::make_unique<TopRungsOnly>(std::move(image), settings);
    }

    std::vector<Entry> entries() override {
        const std::vector<Entry> all = MorphologyTrial::entries();
        return {&find_entry(all, "packed"), all.data() + all.size()};
    }
};

std::vector<Case> cases(const std::string& op, std::uint64_t seed) {
    const auto sized = [&](const char* suffix, Extent size, const char* mask, TrialMaker make) {
        return sample_case(suffix, size, 6 * size.area(), {op, parse_mask(mask)}, seed, make);
    };
    constexpr Extent large{16384, 16384};
    constexpr Extent medium{8192, 8192};
    return {sized("1024x768", default_size, "3x3", make_trial),
            sized("3", large, "3x3", make_trial),
            sized("15", large, "15x15", TopRungsOnly::make),
            sized("31", large, "31x31", TopRungsOnly::make),
            sized("disk-7", medium, "disk:7", TopRungsOnly::make),
            sized("disk-31", medium, "disk:31", TopRungsOnly::make),
            sized("101", medium, "101x101", TopRungsOnly::make)};
}

bool report(const Request& request) {
    if (request.has(study_option)) run_study(request);
    return request.has(study_option);
}

}  // namespace

std::vector<Step> steps_of(const Settings& settings) {
    const bool dilate_first = settings.op == "dilate" || settings.op == "close";
    std::vector<Step> steps{make_step(settings.mask, dilate_first)};
    if (settings.op == "open" || settings.op == "close") {
        steps.push_back(make_step(settings.mask, !dilate_first));
    }
    return steps;
}

Parts parts_of(const Job& job) {
    Parts parts = squares_of(job.first().in.size);
    parts.count *= static_cast<int>(job.steps.size());
    return parts;
}

void solve_parts(const Job& job, int first, int count, const Solve<Job>& solve) {
    const int squares = squares_of(job.first().in.size).count;
    for (const Step& step : job.steps) {
        const auto solve_piece = [&](const Source& piece, Pixel* result) {
            const DevicePicture spare(spare_size(piece.size, step.pass.mask_size));
            Job part{{step}, spare.data(), job.is_rectangle, job.pixels_per_thread};
            part.steps[0].pass.in = piece;
            part.steps[0].pass.out = result;
            solve(part);
        };
        const int start = std::max(first, 0);
        solve_squares(step.pass.in, step.pass.out, step.pass.mask_size, start,
                      std::min(first + count, squares) - start, solve_piece);
        first -= squares;
    }
}

std::unique_ptr<Trial> make_trial(GreyImage image, const Settings& settings) {
    return std::make_unique<MorphologyTrial>(std::move(image), settings);
}

Problem problem(const std::string& op) {
    Problem morphology = basic_problem(op, make_trial);
    morphology.rungs = list_entries<Job>();
    morphology.cases = [op](std::uint64_t seed) { return cases(op, seed); };
    morphology.recorded = op == "erode";  // the others run the same kernels
    morphology.standard_case = "erode-3";
    if (op == "erode") {
        morphology.options.push_back(&study_option);
        morphology.report = report;
        morphology.studies = recorded_study;
        morphology.growing = {{op + ", 1024x768", default_size}};
    }
    return morphology;
}

}  // namespace stencil::morphology
