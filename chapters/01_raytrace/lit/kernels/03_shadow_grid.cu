// Most rays are shadow rays, and those to one light are parallel. Like flat mode's rays they need
// no tree: each looks up one cell of that light's grid (../shadow_grid.hpp).

#include "chapters/01_raytrace/lit/kernels/tile.cuh"
#include "chapters/01_raytrace/lit/kernels/tree_walk.cuh"

namespace raytrace::lit {
namespace {

// A grid cannot adapt to a dense cluster, and the tree can. It takes over from longer lists.
constexpr int longest_list = 96;

// Blocks that must fit on one multiprocessor, which limits a thread's registers. Most older cards
// hold no more than 16 blocks of any size.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 890
constexpr int resident_blocks = 16;
#else
constexpr int resident_blocks = 20;
#endif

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
    trace_shadow_grid<<<job.frame.tiles, dim3(tile_side, tile_side)>>>(
        job.frame, job.world, job.tree, job.shadows[0], job.shadows[1]);
}

const AddRung<Job> rung(
    {.order = 3,
     .name = "shadow-grid",
     .idea = "a shadow ray tests only the spheres in its cell of the light's view",
     .run = run});

}  // namespace
}  // namespace raytrace::lit
