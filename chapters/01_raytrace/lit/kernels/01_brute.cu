// Every ray tests every sphere. All lanes of a warp read the same one, with one 16-byte load, so
// memory is no obstacle: there is simply too much arithmetic.

#include "chapters/01_raytrace/lit/kernels/tile.cuh"
#include "common/ladder/rung.hpp"

namespace raytrace::lit {
namespace {

using namespace warpbook;

struct EveryBall {
    const float4* balls;
    int count;

    template <Want want>
    [[nodiscard]] __device__ Nearest find(const Ray& ray) const {
        // Nearly all tests miss, so we ask about several balls before we branch once.
        constexpr int group = 8;
        Nearest hit;
        for (int first = 0; first < count; first += group) {
            if (first + group <= count) {
                bool any_hit = false;
#pragma unroll
                for (int i = 0; i < group; ++i) {
                    any_hit |= approach(ray, __ldg(&balls[first + i])).inside > 0;
                }
                if (!any_hit) {
                    continue;
                }
            }
            for (int i = first; i < min(first + group, count); ++i) {
                hit.consider(ray, __ldg(&balls[i]), i);
            }
            if (want == Want::any && hit.found()) {
                break;
            }
        }
        return hit;
    }
};

__global__ void trace_brute(Frame frame, World world) {
    draw_tile(frame, world, EveryBall{world.balls, world.count});
}

void run(Job& job) {
    trace_brute<<<job.frame.tiles, dim3(tile_side, tile_side)>>>(job.frame, job.world);
}

std::string refusal(const Job& job) {
    return job.world.count > 2'000'000
               ? "takes at most 2000000 spheres: with more, a single pixel takes seconds"
               : "";
}

const AddRung<Job> rung({.order = 1,
                         .name = "brute",
                         .idea = "every ray tests every sphere",
                         .run = run,
                         .refusal = refusal});

}  // namespace
}  // namespace raytrace::lit
