// Kernel parameters live in constant memory too. Passing the spheres by value gets the same
// broadcast with no symbol and no copy to make first, but only 4 KB fit in one launch.

#include <algorithm>

#include "chapters/01_raytrace/kernels/batches.cuh"
#include "common/cuda/grid.hpp"
#include "common/ladder/rung.hpp"

namespace raytrace {
namespace {

using namespace warpbook;

constexpr int capacity = 128;

struct SphereList {
    Sphere spheres[capacity];
};

// Without __grid_constant__, taking a sphere's address could make every thread copy the whole list.
// [kernel]
__global__ void trace_parameter(Frame frame, Batch batch, const __grid_constant__ SphereList list) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column >= frame.size.width || row >= frame.size.height) {
        return;
    }
    const int pixel = row * frame.size.width + column;
    Hit hit = batch.resume(frame, pixel);
    for (int i = 0; i < batch.count; ++i) {
        hit.consider(list.spheres[i], frame.left + column, frame.top + row);
    }
    batch.save(frame, pixel, hit);
}
// [/kernel]

struct Parameter {
    explicit Parameter(const Job& /*job*/) {}

    void run(const Job& job) {
        const dim3 block(16, 16);
        batches.for_each(job, capacity, [&](Batch batch) {
            SphereList list{};
            std::copy_n(job.host_spheres + batch.first, batch.count, list.spheres);
            trace_parameter<<<grid_for(job.frame.size, block), block>>>(job.frame, batch, list);
        });
    }

    Batches batches;
};

const AddRung<Job> rung({.order = 3,
                         .name = "parameter",
                         .idea = "the spheres as a kernel parameter, 128 to a launch",
                         .prepare = with_setup<Parameter>});

}  // namespace
}  // namespace raytrace
