// `constant` and `parameter` for a scene that does not fit: it is drawn in batches, one launch
// each. Between launches a pixel's colour waits in the image, and its depth in a buffer of its own.

#include <algorithm>

#include "chapters/01_raytrace/flat/kernels/batches.cuh"
#include "common/cuda/buffer.hpp"

namespace raytrace::flat {
namespace {

// Each .cu file has 64 KB of its own.
__constant__ Sphere constant_spheres[constant_capacity];

struct SphereList {
    Sphere spheres[parameter_capacity];
};

// Draws `count` spheres over the `first` that came before them.
__device__ void draw(const Job& job, float* depths, int first, int count, const Sphere* spheres) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column >= job.size.width || row >= job.size.height) {
        return;
    }
    const int x = column - job.size.width / 2;
    const int pixel = row * job.size.width + column;
    Hit hit = first == 0 ? Hit{} : Hit{depths[pixel], job.image[pixel]};
    for (int i = 0; i < count; ++i) {
        hit.consider(spheres[i], x, job.top + row);
    }
    job.image[pixel] = hit.colour;
    depths[pixel] = hit.depth;
}

__global__ void trace_constant_batch(Job job, float* depths, int first, int count) {
    draw(job, depths, first, count, constant_spheres);
}

__global__ void trace_parameter_batch(Job job, float* depths, int first, int count,
                                      const __grid_constant__ SphereList list) {
    draw(job, depths, first, count, list.spheres);
}

template <int capacity>
struct Batches {
    explicit Batches(const Job& job) : depths(job.size.area()) {}

    void run(const Job& job) const {
        const dim3 block(16, 16);
        const dim3 grid = grid_for(job.size, block);
        for (int first = 0; first < job.count; first += capacity) {
            const Sphere* batch = job.host_spheres + first;
            const int count = std::min(capacity, job.count - first);
            if constexpr (capacity == constant_capacity) {
                CUDA_CHECK(cudaMemcpyToSymbol(constant_spheres, batch, count * sizeof(Sphere)));
                trace_constant_batch<<<grid, block>>>(job, depths.data(), first, count);
            } else {
                SphereList list{};
                std::copy_n(batch, count, list.spheres);
                trace_parameter_batch<<<grid, block>>>(job, depths.data(), first, count, list);
            }
        }
    }

    DeviceBuffer<float> depths;
};

}  // namespace

Run constant_batches(Job& job) {
    return with_setup<Batches<constant_capacity>>(job);
}

Run parameter_batches(Job& job) {
    return with_setup<Batches<parameter_capacity>>(job);
}

}  // namespace raytrace::flat
