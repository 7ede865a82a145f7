// Where constant memory still wins. These twins go back to rungs 1 and 2, for small scenes only,
// and tell the compiler the count. It unrolls the loop, so every sphere's address is known when the
// kernel is compiled. Global memory must still be loaded. A constant at a known address need not
// be: it can be an operand of the arithmetic, or be read once for the whole warp.

#include "chapters/01_raytrace/flat/job.hpp"
#include "common/cuda/buffer.hpp"

namespace raytrace::flat {
namespace {

// There is a kernel for each multiple of `step`. Spheres of no radius make up the difference.
constexpr int capacity = 32;
constexpr int step = 4;

__constant__ Sphere constant_spheres[capacity];

// [trace]
template <int count>
__device__ void trace(uchar4* image, int width, int height, int top, const Sphere* spheres) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int x = column - width / 2;
    const int y = top + row;
    Hit hit;
#pragma unroll
    for (int i = 0; i < count; ++i) {
        hit.consider(spheres[i], x, y);
    }
    if (column < width && row < height) {
        image[row * width + column] = hit.colour;
    }
}
// [/trace]

template <int count>
__global__ void trace_fixed_global(uchar4* image, int width, int height, int top,
                                   const Sphere* __restrict__ spheres) {
    trace<count>(image, width, height, top, spheres);
}

template <int count>
__global__ void trace_fixed_constant(uchar4* image, int width, int height, int top) {
    trace<count>(image, width, height, top, constant_spheres);
}

// Launches the smallest kernel that holds the scene. With no `spheres`, it is the constant one.
template <int count = step>
void launch(const Job& job, const Sphere* spheres) {
    if constexpr (count < capacity) {
        if (job.count > count) {
            launch<count + step>(job, spheres);
            return;
        }
    }
    const dim3 block(16, 16);
    const dim3 grid = grid_for(job.size, block);
    if (spheres != nullptr) {
        trace_fixed_global<count>
            <<<grid, block>>>(job.image, job.size.width, job.size.height, job.top, spheres);
    } else {
        trace_fixed_constant<count>
            <<<grid, block>>>(job.image, job.size.width, job.size.height, job.top);
    }
}

std::string refusal(const Job& job) {
    return job.count > capacity ? "takes at most " + std::to_string(capacity) + " spheres" : "";
}

std::vector<Sphere> padded_scene(const Job& job) {
    std::vector<Sphere> spheres(job.host_spheres, job.host_spheres + job.count);
    spheres.resize(capacity);
    return spheres;
}

Run prepare_global(Job& job) {
    const auto spheres = std::make_shared<DeviceBuffer<Sphere>>(padded_scene(job));
    return [&job, spheres] { launch(job, spheres->data()); };
}

Run prepare_constant(Job& job) {
    const std::vector<Sphere> spheres = padded_scene(job);
    CUDA_CHECK(cudaMemcpyToSymbol(constant_spheres, spheres.data(), capacity * sizeof(Sphere)));
    return [&job] { launch(job, nullptr); };
}

// Below three spheres most of the unrolled loop is padding, and above sixteen `shared` is faster.
bool best_for(const Job& job) {
    return is_tiny(job) && job.count >= 3 && job.count <= 16;
}

const AddRung<Job> global_twin({.order = 7,
                                .name = "fixed-global",
                                .idea = "rung 1 with its loop unrolled, for a small scene",
                                .prepare = prepare_global,
                                .refusal = refusal});

const AddRung<Job> constant_twin({.order = 8,
                                  .name = "fixed-constant",
                                  .idea = "rung 2 unrolled: constants at known addresses",
                                  .prepare = prepare_constant,
                                  .refusal = refusal,
                                  .best_for = best_for});

}  // namespace
}  // namespace raytrace::flat
