#include "chapters/05_stencil/morphology/problem.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "chapters/05_stencil/squares.hpp"
#include "common/base/text.hpp"
#include "common/io/sample_picture.hpp"
#include "common/ladder/ceiling.hpp"

namespace stencil::morphology {
namespace {

using namespace warpbook;

Step make_step(const Mask& mask, bool dilate) {
    Step step{{.in = {}, .dilate = dilate, .mask_size = mask.size}, {}, {}};
    for (const double weight : mask.weights) {
        step.mask.push_back(weight != 0 ? 1 : 0);
    }
    if (dilate) {
        std::reverse(step.mask.begin(), step.mask.end());
    }
    const auto [width, height] = mask.size;
    for (int i = 0; i < width * height; ++i) {
        if (step.mask[i] != 0) {
            step.offsets.push_back(make_int2(i % width - width / 2, i / width - height / 2));
        }
    }
    return step;
}

// A large mask on a large image would keep the thesis's rungs busy for minutes.
class TopRungsOnly : public Morphology {
public:
    using Morphology::Morphology;

    std::vector<Entry> entries() override {
        std::vector<Entry> all = Morphology::entries();
        all.erase(all.begin(), std::find_if(all.begin(), all.end(), [](const Entry& entry) {
                      return entry.name == "packed";
                  }));
        return all;
    }
};

std::vector<Case> standard_cases(const std::string& op, std::uint64_t seed) {
    const auto square = [&](int side) {
        return Settings{op, parse_mask(fmt::format("{0}x{0}", side))};
    };
    const auto square_case = [&](const std::string& suffix, Extent size, int side) {
        const auto make = [=, settings = square(side)](int divisor) -> std::unique_ptr<Trial> {
            GreyImage image = sample_picture(divided(size, divisor), seed);
            if (side > 3) {
                return std::make_unique<TopRungsOnly>(std::move(image), settings);
            }
            return std::make_unique<Morphology>(std::move(image), settings);
        };
        return scalable_case(op + "-" + suffix, 6 * size.area(), make);
    };
    std::vector<Case> cases{square_case("1024x768", {1024, 768}, 3)};
    for (const int side : {3, 15, 31}) {
        cases.push_back(square_case(std::to_string(side), {16384, 16384}, side));
    }
    return cases;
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

Morphology::Morphology(GreyImage image, Settings settings)
    : image_(std::move(image)),
      settings_(std::move(settings)),
      in_(image_),
      out_(image_.size),
      spare_(with_reach(image_.size, settings_.mask.size)) {
    job = {steps_of(settings_), spare_.data(), settings_.mask.is_rectangle()};
    Source from = in_.source(settings_.border);
    for (Step& step : job.steps) {
        step.pass.in = from;
        step.pass.out = &step == &job.steps.back() ? out_.data() : spare_.data();
        step.pass.mask = masks_.emplace_back(step.mask).data();
        from.pixels = step.pass.out;
    }
}

std::string Morphology::description() const {
    return fmt::format("{} {} pixels with the mask {}, border {}", settings_.op,
                       to_string(image_.size), settings_.mask.name,
                       border_names[static_cast<int>(settings_.border)]);
}

Work Morphology::work() const {
    return {1e-9 * image_.size.area(), "Gpixel/s"};
}

std::vector<Entry> Morphology::entries() {
    return entries_for(job);
}

Entry Morphology::ceiling() {
    return copy_ceiling(image_.size.area(), static_cast<int>(job.steps.size()));
}

void Morphology::reset() {
    out_.poison();
    spare_.poison();
}

std::string Morphology::verify() {
    if (expected_.empty()) {
        expected_ = reference(image_, settings_).pixels;
    }
    return out_.compare(expected_);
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
            const DevicePicture spare(with_reach(piece.size, step.pass.mask_size));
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

}  // namespace stencil::morphology

stencil::Family stencil::morphology_family() {
    return {{"erode", "dilate", "open", "close"},
            [](const std::string& /*op*/) { return warpbook::list_entries<morphology::Job>(); },
            [](GreyImage image, const Settings& settings) -> std::unique_ptr<Computation> {
                return std::make_unique<morphology::Morphology>(std::move(image), settings);
            },
            morphology::standard_cases};
}
