// Most rays are shadow rays, and those to one light are parallel. Like flat mode's rays they need
// no tree: each looks up one cell of that light's grid (../shadow_grid.hpp).

#include "chapters/01_raytrace/lit/cpu_built.hpp"
#include "chapters/01_raytrace/lit/kernels/tile.cuh"
#include "chapters/01_raytrace/lit/kernels/tree_walk.cuh"

namespace raytrace::lit {
namespace {

// A grid cannot adapt to a dense cluster, and the tree can. It takes over from longer lists.
constexpr int longest_list = 96;

struct List {
    int first = 0;
    int end = 0;
};

__device__ List list_at(const ShadowGrid& grid, float3 point) {
    const float column = grid.across.place(point);
    const float row = grid.up.place(point);
    if (!grid.across.covers(column) || !grid.up.covers(row)) {
        return {};
    }
    const int cell = static_cast<int>(row) * grid.across.cells + static_cast<int>(column);
    return {__ldg(&grid.starts[cell]), __ldg(&grid.starts[cell + 1])};
}

struct GridsAndTree {
    TreeWalk tree;
    const ShadowGrid& sun;
    const ShadowGrid& lamp;

    template <Want want>
    [[nodiscard]] __device__ Nearest find(const Ray& ray) const {
        if constexpr (want == Want::nearest) {
            return tree.find<want>(ray);
        } else {
            static_assert(light_count == 2);
            return shade(ray.direction.x == light(0).direction.x ? sun : lamp, ray);
        }
    }

    [[nodiscard]] __device__ Nearest shade(const ShadowGrid& grid, const Ray& ray) const {
        const List list = list_at(grid, ray.origin);
        if (list.end - list.first > longest_list) {
            return tree.find<Want::any>(ray);
        }
        Nearest hit;
#pragma unroll 1
        for (int i = list.first; i < list.end && !hit.found(); ++i) {
            const int index = __ldg(&grid.members[i]);
            const float4 ball = __ldg(&tree.balls[index]);
            // The list runs away from the light: after a ball behind the ray, all are behind it.
            if (approach(ray, ball).distance < -box_margin) {
                break;
            }
            hit.consider(ray, ball, index);
        }
        return hit;
    }
};

__global__ void __launch_bounds__(tile_threads, resident_blocks)
    trace_shadow_grid(Frame frame, World world, const Node* nodes, ShadowGrid sun,
                      ShadowGrid lamp) {
    draw_tile(frame, world, GridsAndTree{{nodes, world.balls, world.count}, sun, lamp});
}

void run(Job& job) {
    CpuBuilt& built = cpu_built_for(job);
    const Node* tree = built.tree(job.world);
    const ShadowGrid sun = built.shadows(job.world, 0);
    const ShadowGrid lamp = built.shadows(job.world, 1);
    if (job.frame.tiles > 0) {
        trace_shadow_grid<<<job.frame.tiles, dim3(tile_side, tile_side)>>>(job.frame, job.world,
                                                                           tree, sun, lamp);
    }
}

// The CPU's tree is better than the next rung's, so it wins where it need be built only once.
bool stands_still(const Job& job) {
    return !job.moved && !few_balls(job);
}

const AddRung<Job> rung(
    {.order = 3,
     .name = "shadow-grid",
     .idea = "a shadow ray tests only the spheres in its cell of the light's view",
     .run = run,
     .best_on_simulator = true,
     .best_for = stands_still});

}  // namespace
}  // namespace raytrace::lit
