#include "chapters/05_stencil/filter/problem.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "chapters/05_stencil/pieces.hpp"
#include "common/base/text.hpp"
#include "common/ladder/ceiling.hpp"

namespace stencil::filter {
namespace {

// The range of right answers. Where sums are exact there is only one, and `highest` is empty.
struct Answers {
    std::vector<Pixel> lowest, highest;
};

class FilterTrial : public CheckedTrial<Answers> {
public:
    FilterTrial(GreyImage image, const Settings& settings)
        : job_{.in = {}, .weights = weights_for(settings.op, settings.mask)},
          image_(std::move(image)),
          settings_(settings),
          in_(image_),
          out_(image_.size) {
        job_.in = in_.source(settings.border);
        job_.out = out_.data();
    }

    [[nodiscard]] std::string description() const override {
        return fmt::format("{} of {} pixels with the mask {}, border {}", settings_.op,
                           to_string(image_.size), settings_.mask.name, name_of(settings_.border));
    }

    [[nodiscard]] Work work() const override { return {1e-9 * image_.size.area(), "Gpixel/s"}; }
    std::vector<Entry> entries() override { return entries_for(job_); }
    Entry ceiling() override { return copy_ceiling(image_.size.area()); }
    void reset() override { out_.poison(); }
    DeviceImage result() override { return out_.image(); }

private:
    // Only a pixel that is within the slack of a half may round either way.
    Answers expected() override {
        const auto nudged = [&](double nudge) {
            return reference(image_, job_.weights, settings_.border, nudge).pixels;
        };
        const double slack = job_.weights.slack();
        return {nudged(-slack), slack > 0 ? nudged(slack) : std::vector<Pixel>()};
    }

    std::string differences(const Answers& right) override {
        const ArrayLayout layout{std::size_t(image_.size.width), 1, std::size_t(out_.pitch())};
        if (right.highest.empty()) {
            return compare(out_.data(), right.lowest, layout);
        }
        std::vector<Pixel> nearest = download(out_.source(Border::clamp)).pixels;
        for (std::size_t i = 0; i < nearest.size(); ++i) {
            nearest[i] = std::clamp(nearest[i], right.lowest[i], right.highest[i]);
        }
        return compare(out_.data(), nearest, layout);
    }

    Job job_;  // first, so that a mask is refused before any allocation
    GreyImage image_;
    Settings settings_;
    DevicePicture in_, out_;
};

// An embossing of 7x7 whose weights are no column times a row. They add up to 1.
Mask relief() {
    Mask mask{{7, 7}, {}, "7x7 (relief)"};
    for (int y = -3; y <= 3; ++y) {
        for (int x = -3; x <= 3; ++x) {
            const int slope = 2 * x + y > 0 ? 1 : 2 * x + y < 0 ? -1 : 0;
            mask.weights.push_back(x == 0 && y == 0 ? 1 : slope);
        }
    }
    return mask;
}

// The same in sevenths, which only doubles add as the reference does.
Mask faint_relief() {
    Mask mask = relief();
    std::ranges::for_each(mask.weights, [](double& weight) { weight /= 7; });
    mask.weights[mask.weights.size() / 2] = 1;
    mask.name = "7x7 (relief in fractions)";
    return mask;
}

std::vector<Case> cases(const std::string& op, std::uint64_t seed) {
    const auto sized = [&](const char* suffix, Extent size, const Mask& mask) {
        return sample_case(suffix, size, 6 * size.area(), {op, mask}, seed, make_trial);
    };
    constexpr Extent large{8192, 8192};
    constexpr Extent huge{16384, 16384};
    if (op == "box") {
        return {sized("1024x768", default_size, parse_mask("15x15")),
                sized("15", large, parse_mask("15x15")), sized("31", large, parse_mask("31x31"))};
    }
    if (op == "gauss") {
        return {sized("1024x768", default_size, parse_mask("5x5")),
                sized("5", huge, parse_mask("5x5")), sized("15", large, parse_mask("15x15"))};
    }
    if (op == "convolve") {
        const Mask sharpen{{3, 3}, {0, -1, 0, -1, 5, -1, 0, -1, 0}, "3x3 (sharpening)"};
        return {sized("1024x768", default_size, sharpen), sized("3", huge, sharpen),
                sized("7", large, relief()), sized("7-fractions", large, faint_relief())};
    }
    Case sobel = sized("", large, parse_mask("3x3"));
    sobel.name = op;
    return {sized("1024x768", default_size, parse_mask("3x3")), sized("3", huge, parse_mask("3x3")),
            sobel};
}

}  // namespace

Parts parts_of(const Job& job) {
    return squares_of(job.in.size);
}

void solve_parts(const Job& job, int first, int count, const Solve<Job>& solve) {
    solve_squares(job.in, job.out, job.weights.size, first, count,
                  [&](const Source& piece, Pixel* result) {
                      Job part{piece, result, job.weights};
                      solve(part);
                  });
}

std::unique_ptr<Trial> make_trial(GreyImage image, const Settings& settings) {
    return std::make_unique<FilterTrial>(std::move(image), settings);
}

Problem problem(const std::string& op) {
    Problem filter = basic_problem(op, make_trial);
    filter.rungs = list_entries<Job>();
    filter.cases = [op](std::uint64_t seed) { return cases(op, seed); };
    filter.standard_case = op == "box"     ? "box-15"
                           : op == "gauss" ? "gauss-5"
                           : op == "sobel" ? "sobel"
                                           : "convolve-7";
    if (op == "gauss") filter.growing = {{op + ", 1024x768", default_size}};
    return filter;
}

}  // namespace stencil::filter
