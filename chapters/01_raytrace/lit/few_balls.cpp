// The limits here are where the times of the rungs crossed on an H100.

#include <algorithm>

#include "chapters/01_raytrace/lit/job.hpp"
#include "common/cuda/device.hpp"

namespace raytrace::lit {

bool few_balls(const Job& job) {
    const double balls = job.world.count;
    const double pixels_an_sm = 1.0 * job.frame.size.area() / device().multiprocessors;
    const int bounces = std::min(job.world.bounces, 4);  // few paths go on for longer
    if (job.moved) {
        // Building takes some 30 microseconds however small the scene is. In that time the slowest
        // warp must get through its tests, and so must the card through those of all warps.
        return balls * (2 + 3 * bounces) <= 960 &&
               (balls - 2) * (2 + bounces) * pixels_an_sm <= 425'000;
    }
    // With too few warps to hide the wait for memory, the tree's chain of loads costs more than a
    // few tests do.
    return balls <= 1 || (pixels_an_sm <= 700 && balls * (2 + bounces) <= 32);
}

}  // namespace raytrace::lit
