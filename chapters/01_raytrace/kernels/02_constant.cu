// The spheres move to constant memory, and the loop over them does not change. All 32 lanes of a
// warp read the same sphere at the same moment, so the constant cache can answer them with one
// broadcast. README.md shows what that is worth on today's cards.

#include "chapters/01_raytrace/kernels/batches.cuh"
#include "common/cuda/grid.hpp"
#include "common/ladder/rung.hpp"

namespace raytrace {
namespace {

using namespace warpbook;

// 56 KB of the 64 that there are: the compiler keeps some of its own constants there too.
// [array]
constexpr int capacity = 2048;
__constant__ Sphere spheres[capacity];
// [/array]

// The scene that the array above holds whole, or 0. A still scene need not be copied again.
std::uint64_t loaded_scene = 0;

// [kernel]
__global__ void trace_constant(Frame frame, Batch batch) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column >= frame.size.width || row >= frame.size.height) {
        return;
    }
    const int pixel = row * frame.size.width + column;
    Hit hit = batch.resume(frame, pixel);
    for (int i = 0; i < batch.count; ++i) {
        hit.consider(spheres[i], frame.left + column, frame.top + row);
    }
    batch.save(frame, pixel, hit);
}
// [/kernel]

struct Constant {
    explicit Constant(const Job& /*job*/) {}

    void run(const Job& job) {
        const dim3 block(16, 16);
        // [copy]
        batches.for_each(job, capacity, [&](Batch batch) {
            if (loaded_scene != job.scene_id && batch.count > 0) {
                CUDA_CHECK(cudaMemcpyToSymbol(spheres, job.host_spheres + batch.first,
                                              batch.count * sizeof(Sphere)));
                loaded_scene = batch.count == job.count ? job.scene_id : 0;
            }
            trace_constant<<<grid_for(job.frame.size, block), block>>>(job.frame, batch);
        });
        // [/copy]
    }

    Batches batches;
};

const AddRung<Job> rung({.order = 2,
                         .name = "constant",
                         .idea = "the spheres in __constant__ memory, broadcast to each warp",
                         .prepare = with_setup<Constant>});

}  // namespace
}  // namespace raytrace
