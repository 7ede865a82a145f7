#include "chapters/05_stencil/filter/problem.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "chapters/05_stencil/squares.hpp"
#include "common/base/text.hpp"
#include "common/io/sample_picture.hpp"
#include "common/ladder/ceiling.hpp"

namespace stencil::filter {
namespace {

using namespace warpbook;

std::vector<Case> standard_cases(const std::string& op, std::uint64_t seed) {
    const Mask sharpen{{3, 3}, {0, -1, 0, -1, 5, -1, 0, -1, 0}, "3x3 (sharpening)"};
    const Mask mask = op == "convolve" ? sharpen
                      : op == "box"    ? parse_mask("15x15")
                      : op == "gauss"  ? parse_mask("5x5")
                                       : parse_mask("3x3");
    const int side = op == "box" ? 8192 : 16384;
    const auto square_case = [&](const std::string& suffix, Extent size) {
        return scalable_case(op + "-" + suffix, 6 * size.area(), [=](int divisor) {
            return std::make_unique<Filter>(sample_picture(divided(size, divisor), seed),
                                            Settings{op, mask});
        });
    };
    return {square_case("1024x768", {1024, 768}),
            square_case(std::to_string(mask.size.width), {side, side})};
}

}  // namespace

Filter::Filter(GreyImage image, Settings settings)
    : job{.in = {}, .weights = weights_for(settings.op, settings.mask)},
      image_(std::move(image)),
      settings_(std::move(settings)),
      in_(image_),
      out_(image_.size) {
    job.in = in_.source(settings_.border);
    job.out = out_.data();
}

std::string Filter::description() const {
    return fmt::format("{} of {} pixels with the mask {}, border {}", settings_.op,
                       to_string(image_.size), settings_.mask.name,
                       border_names[static_cast<int>(settings_.border)]);
}

Work Filter::work() const {
    return {1e-9 * image_.size.area(), "Gpixel/s"};
}

std::vector<Entry> Filter::entries() {
    return entries_for(job);
}

Entry Filter::ceiling() {
    return copy_ceiling(image_.size.area());
}

std::string Filter::verify() {
    const double slack = job.weights.slack();
    if (lowest_.empty()) {
        lowest_ = reference(image_, job.weights, settings_.border, -slack).pixels;
    }
    if (slack == 0) {
        return out_.compare(lowest_);
    }
    // Only a pixel that is within the slack of a half may round either way.
    if (highest_.empty()) {
        highest_ = reference(image_, job.weights, settings_.border, slack).pixels;
    }
    std::vector<Pixel> nearest_right = out_.download().pixels;
    for (std::size_t i = 0; i < nearest_right.size(); ++i) {
        nearest_right[i] = std::clamp(nearest_right[i], lowest_[i], highest_[i]);
    }
    return out_.compare(nearest_right);
}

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

}  // namespace stencil::filter

stencil::Family stencil::filter_family() {
    return {{"box", "gauss", "sobel", "convolve"},
            [](const std::string& /*op*/) { return warpbook::list_entries<filter::Job>(); },
            [](GreyImage image, const Settings& settings) -> std::unique_ptr<Computation> {
                return std::make_unique<filter::Filter>(std::move(image), settings);
            },
            filter::standard_cases};
}
