// A ray walks down a tree of boxes (../tree.hpp), and skips all that lies in a box it misses.
// The walk is in tree_walk.cuh, because the next rung needs it too.

#include "chapters/01_raytrace/lit/cpu_built.hpp"
#include "chapters/01_raytrace/lit/kernels/tile.cuh"
#include "chapters/01_raytrace/lit/kernels/tree_walk.cuh"

namespace raytrace::lit {
namespace {

__global__ void trace_bvh(Frame frame, World world, const Node* nodes) {
    draw_tile(frame, world, TreeWalk{nodes, world.balls, world.count});
}

void run(Job& job) {
    const Node* tree = cpu_built_for(job).tree(job.world);
    if (job.frame.tiles > 0) {
        trace_bvh<<<job.frame.tiles, dim3(tile_side, tile_side)>>>(job.frame, job.world, tree);
    }
}

const AddRung<Job> rung({.order = 2,
                         .name = "bvh",
                         .idea = "a tree of boxes leads each ray to the few spheres near it",
                         .run = run});

}  // namespace
}  // namespace raytrace::lit
