#include "chapters/05_stencil/morphology/study/study.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/base/error.hpp"
#include "common/base/parallel.hpp"
#include "common/base/system.hpp"
#include "common/base/text.hpp"
#include "common/io/sample_picture.hpp"
#include "common/ladder/checker.hpp"

namespace stencil::morphology {
namespace {

// The reference copies and allocates as it goes, which would flatter the GPU. This does neither,
// and the compiler vectorises the loop over the columns that need no clamping.
void erode_row(Pixel* out, const GreyImage& image, int y, const std::vector<int2>& offsets) {
    const auto [width, height] = image.size;
    std::fill_n(out, width, 255);
    for (const int2 offset : offsets) {
        const Pixel* in = &image.pixels[std::clamp(y + offset.y, 0, height - 1) * width];
        const int first = std::clamp(-offset.x, 0, width);
        const int last = std::clamp(width - offset.x, 0, width);
        for (int x = 0; x < first; ++x) {
            out[x] = std::min(out[x], in[0]);
        }
        for (int x = first; x < last; ++x) {
            out[x] = std::min(out[x], in[x + offset.x]);
        }
        for (int x = last; x < width; ++x) {
            out[x] = std::min(out[x], in[width - 1]);
        }
    }
}

Timing time_on_host(const Run& run) {
    std::vector<double> samples(9);
    for (double& ms : samples) {
        const double start = wall_seconds();
        run();
        ms = 1000 * (wall_seconds() - start);
    }
    return timing_of(samples);
}

}  // namespace

Bench::Bench(Extent size, std::uint64_t seed) : image_(sample_picture(size, seed)) {}

const Measurement& Bench::measure(const Variant& variant) {
    const std::string key =
        fmt::format("{} {} {}", variant.rung, variant.pixels_per_thread, variant.mask);
    if (!known_.contains(key)) {
        const bool cpu = variant.rung == one_core || variant.rung == all_cores;
        known_.emplace(key, cpu ? on_cpu(variant) : on_device(variant));
    }
    return known_.at(key);
}

Measurement Bench::on_device(const Variant& variant) {
    if (!trial_ || prepared_.mask != variant.mask ||
        prepared_.pixels_per_thread != variant.pixels_per_thread) {
        trial_.reset();  // first, so that the card never holds both
        trial_ = make_trial(image_, {.mask = parse_mask(variant.mask),
                                     .pixels_per_thread = variant.pixels_per_thread});
        prepared_ = variant;
    }
    const std::vector<Entry> entries = trial_->entries();
    const Entry& entry = find_entry(entries, variant.rung);
    if (!entry.refusal.empty()) return {.refusal = entry.refusal};
    require_right(*trial_, entry);
    return {time_on_device(entry.prepare())};
}

Measurement Bench::on_cpu(const Variant& variant) const {
    const Settings settings{"erode", parse_mask(variant.mask)};
    const std::vector<int2> offsets = steps_of(settings).front().offsets;
    std::vector<Pixel> result(size().area());

    // At no cost a row, parallel_for keeps to one thread.
    const std::size_t cost = variant.rung == one_core ? 0 : size().width;
    const Run run = [&] {
        parallel_for(size().height, cost,
                     [&](int y) { erode_row(&result[y * size().width], image_, y, offsets); });
    };
    run();
    if (result != reference(image_, settings).pixels) {
        throw Failure("the CPU's erosion differs from the reference at " + to_string(size()));
    }
    return {time_on_host(run)};
}

}  // namespace stencil::morphology
