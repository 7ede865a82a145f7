// Kernel parameters live in constant memory too. Passing the spheres by value gets the same
// broadcast with no symbol and no copy to make first, but it keeps to 4 KB a launch, the limit
// before CUDA 12.1.

#include <algorithm>

#include "chapters/01_raytrace/flat/kernels/batches.cuh"

namespace raytrace::flat {
namespace {

// There is room for 128 spheres. batches.cuh says what becomes of a larger scene.
struct SphereList {
    Sphere spheres[parameter_capacity];
};

// Without __grid_constant__, taking a sphere's address could make every thread copy the whole list.
__global__ void trace_parameter(uchar4* image, int width, int height, int top, int count,
                                const __grid_constant__ SphereList list) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column >= width || row >= height) {
        return;
    }
    const int left = -(width / 2);
    const float x = left + column;
    const float y = top + row;
    Hit hit;
    for (int i = 0; i < count; ++i) {
        hit.consider(list.spheres[i], x, y);
    }
    image[row * width + column] = hit.colour;
}

void run(Job& job) {
    SphereList list{};
    std::copy_n(job.host_spheres, job.count, list.spheres);
    const dim3 block(16, 16);
    const dim3 grid = grid_for(job.size, block);
    const auto [width, height] = job.size;
    trace_parameter<<<grid, block>>>(job.image, width, height, job.top, job.count, list);
}

const AddRung<Job> rung({.order = 3,
                         .name = "parameter",
                         .idea = "the spheres as a kernel parameter, 128 to a launch",
                         .prepare = run_if_it_fits<run>});

}  // namespace
}  // namespace raytrace::flat
