// No rung is the fastest everywhere. A small image leaves most of the card idle, so what counts is
// how soon one block is done; on a large one it is the work for each pixel. We estimate both.

#include "chapters/05_stencil/filter/choice.hpp"

#include <limits>

namespace stencil::filter {
namespace {

// What a rung has to do.
struct Effort {
    int tile_width = 0;  // a tile that hangs over the image's edge costs as much as a whole one
    double waits = 0;    // for memory, one after another
    double steps = 0;    // of a thread's innermost loop
};

// In microseconds, fitted to some 3,000 random jobs on an H100. The last two are for a thousand
// pixels on one multiprocessor.
struct Prices {
    double launch, wait, step, pixels, pixel_steps;
};

// For a rung that should not be chosen: `shared` was never the fastest.
constexpr double never = std::numeric_limits<double>::infinity();

double microseconds(std::string_view rung, const Job& job, int multiprocessors) {
    const auto time = [&](Effort effort, Prices price) {
        const double columns = ceil_div(job.in.size.width, effort.tile_width) * effort.tile_width;
        const double thousands = columns * job.in.size.height / multiprocessors / 1000;
        return price.launch + effort.waits * price.wait + effort.steps * price.step +
               thousands * (price.pixels + effort.steps * price.pixel_steps);
    };
    const Weights& weights = job.weights;
    const auto [width, height] = weights.size;

    // These two border rules need a division for each pixel beyond the edge.
    const bool divides = job.in.border == Border::wrap || job.in.border == Border::mirror;

    // A tile is loaded for every 16 rows of the mask. In a narrow image it has an edge on each
    // side.
    const int tiles = ceil_div(height, 16);
    const double edges = divides ? 0.5 + width / (job.in.size.width > 240 ? 32.0 : 16.0) : 0;
    const double tile_waits = tiles * (1 + edges);

    if (rung == "direct") {
        // Sobel's nine loads are unrolled, so they count as one row of three.
        const int rows = weights.op == Op::sobel ? 1 : height;
        return time({32, rows * (divides ? 2.0 : 1), rows * width * (divides ? 1.5 : 1)},
                    {3.7, 0.18, 0.06, 0.5, 0.07});
    }
    if (rung == "sliding") {
        const double column = height + 4 * tiles;
        return weights.fit_bytes()
                   ? time({64, tile_waits, ceil_div(width, 4) * column},
                          {3.9, 0.69, 0.026, 0.091, 0.0075})
                   : time({64, tile_waits, width * column}, {3.6, 0.8, 0.019, 0.11, 0.0051});
    }
    if (rung == "separable") {
        return time({240, tile_waits, width / 2.0 + height + 8 * tiles},
                    {4.0, 0.35, 0.05, 0.063, 0.0078});
    }
    if (rung == "packed") {
        return time({480}, {5.2, 0, 0, 0.052, 0});
    }
    if (rung == "running") {
        const int strip = 1024 - 32 * ceil_div(width / 2 + 1, 16);
        return time({strip, 0, 1.0 * height}, {7.8, 0, 0.055, 0.13, 0.002});
    }
    return never;
}

}  // namespace

std::string_view fastest_rung(const Job& job, int multiprocessors) {
    std::string_view fastest;
    double least = never;
    for (const Rung<Job>& rung : ladder<Job>()) {
        const double time = microseconds(rung.name, job, multiprocessors);
        if (time < least && (rung.refusal == nullptr || rung.refusal(job).empty())) {
            fastest = rung.name;
            least = time;
        }
    }
    return fastest;
}

}  // namespace stencil::filter
