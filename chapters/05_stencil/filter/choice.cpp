// No rung is the fastest everywhere. A small image leaves most of the card idle, so what counts is
// how soon one block is done; on a large one it is the work for each pixel. We estimate both.

#include "chapters/05_stencil/filter/choice.hpp"

#include <algorithm>
#include <limits>

namespace stencil::filter {
namespace {

// What a rung has to do. The shapes of the tiles below follow the rungs' own launches.
struct Effort {
    double waits = 0;   // of a block for memory, one after another
    double steps = 0;   // of a thread's innermost loop
    double blocks = 0;  // on the busiest multiprocessor
};

// What each costs in microseconds, fitted to some 4,000 random jobs on an H100.
struct Prices {
    double launch, wait, step, block, block_step;
};

double cost(Effort effort, Prices price) {
    return price.launch + effort.waits * price.wait + effort.steps * price.step +
           effort.blocks * (price.block + effort.steps * price.block_step);
}

// For a rung that is not worth choosing: `shared` is hardly ever the fastest.
constexpr double never = std::numeric_limits<double>::infinity();

double microseconds(std::string_view rung, const Job& job, int multiprocessors) {
    const Weights& weights = job.weights;
    const Extent mask = weights.size;
    const Extent image = job.in.size;
    const auto blocks = [&](Extent tile) {
        const Extent grid{ceil_div(image.width, tile.width), ceil_div(image.height, tile.height)};
        return static_cast<double>(ceil_div(grid.area(), multiprocessors));
    };

    // These two border rules need a division for each pixel beyond the edge.
    const bool divides = job.in.border == Border::wrap || job.in.border == Border::mirror;

    // A tile is loaded for every 16 rows of the mask. In a narrow image it has two edges.
    const int loads = ceil_div(mask.height, 16);
    const double edges = divides ? 0.5 + mask.width / (image.width > 240 ? 32.0 : 16.0) : 0;
    const double tile_waits = loads * (1 + edges);

    if (rung == "direct") {
        // Sobel's nine loads are unrolled, so they count as one row of three.
        const int rows = weights.op == Op::sobel ? 1 : mask.height;
        return cost(
            {rows * (divides ? 2.0 : 1), rows * mask.width * (divides ? 1.5 : 1), blocks({32, 8})},
            {3.6, 0.15, 0.052, 0.091, 0.024});
    }
    if (rung == "sliding") {
        const bool bytes = weights.fit_bytes();
        const double columns = ceil_div(mask.width, bytes ? 4 : 1);
        return cost(
            {tile_waits, columns * (mask.height + 4 * loads), blocks({64, 32})},
            bytes ? Prices{3.5, 0.72, 0.02, 0.2, 0.017} : Prices{3.3, 0.84, 0.0094, 0.18, 0.014});
    }
    if (rung == "separable") {
        // The warps of a block that lie beyond a narrow image have less to do.
        const int width = ((mask.width <= 65 ? 256 : 384) - (mask.width - 1)) / 16 * 16;
        const double used = std::min(image.width, width) + mask.width + 64;
        const double busy = std::max(used / (width + mask.width + 64), 0.4);
        return cost(
            {tile_waits, mask.width / 2.0 + mask.height + 8 * loads, busy * blocks({width, 16})},
            {3.5, 0.39, 0.028, 0.31, 0.033});
    }
    if (rung == "packed") {
        return cost({0, 0, blocks({480, 16})}, {4.5, 0, 0, 0.45, 0});
    }
    if (rung == "running") {
        // A block waits for each row of its band, and its steps are the rows that start the band.
        const int width = 1024 - 32 * ceil_div(mask.width / 2 + 1, 16);
        const int bands = ceil_div(6 * multiprocessors, ceil_div(image.width, width));
        const int rows = std::min(std::max(mask.height + 1, 8), ceil_div(image.height, bands));
        return cost({1.0 * rows, 1.0 * mask.height, blocks({width, rows})},
                    {7.3, 0.27, 0.049, 0.14 * rows, 0.0065});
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
