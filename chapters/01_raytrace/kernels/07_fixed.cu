// Where constant memory still wins. These twins go back to rungs 1 and 2, for small scenes only,
// and tell the compiler the count. It unrolls the loop, so every sphere's address is known when the
// kernel is compiled. Global memory must still be loaded. A constant at a known address need not
// be: it can be an operand of the arithmetic, or be read once for the whole warp.

#include <algorithm>

#include "chapters/01_raytrace/job.hpp"
#include "common/base/error.hpp"
#include "common/cuda/buffer.hpp"
#include "common/cuda/grid.hpp"
#include "common/ladder/rung.hpp"

namespace raytrace {
namespace {

using namespace warpbook;

// There is a kernel for each multiple of `step`. Spheres of no radius make up the difference.
constexpr int capacity = 32;
constexpr int step = 4;

__constant__ Sphere constant_spheres[capacity];
std::uint64_t constant_scene = 0;  // the scene that it holds

// [trace]
template <int count>
__device__ void trace(const Frame& frame, const Sphere* spheres) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    Hit hit;
#pragma unroll
    for (int i = 0; i < count; ++i) {
        hit.consider(spheres[i], frame.left + column, frame.top + row);
    }
    if (column < frame.size.width && row < frame.size.height) {
        frame.pixels[row * frame.size.width + column] = hit.colour;
    }
}
// [/trace]

template <int count>
__global__ void trace_fixed_global(Frame frame, const Sphere* __restrict__ spheres) {
    trace<count>(frame, spheres);
}

template <int count>
__global__ void trace_fixed_constant(Frame frame) {
    trace<count>(frame, constant_spheres);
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
    const dim3 grid = grid_for(job.frame.size, block);
    if (spheres != nullptr) {
        trace_fixed_global<count><<<grid, block>>>(job.frame, spheres);
    } else {
        trace_fixed_constant<count><<<grid, block>>>(job.frame);
    }
}

std::string refusal(const Job& job) {
    return job.count > capacity ? "takes at most " + std::to_string(capacity) + " spheres" : "";
}

struct Padded {
    explicit Padded(const Job& job) {
        if (job.count > capacity) {
            throw InputError("this rung " + refusal(job));
        }
        std::copy_n(job.host_spheres, job.count, spheres);
    }

    Sphere spheres[capacity] = {};
};

struct FixedGlobal {
    explicit FixedGlobal(const Job& /*job*/) : spheres(capacity) {}

    void run(const Job& job) {
        if (scene != job.scene_id) {
            const Padded padded(job);
            CUDA_CHECK(
                cudaMemcpy(spheres.data(), padded.spheres, sizeof padded, cudaMemcpyHostToDevice));
            scene = job.scene_id;
        }
        launch(job, spheres.data());
    }

    DeviceBuffer<Sphere> spheres;
    std::uint64_t scene = 0;
};

void run_constant(Job& job) {
    if (constant_scene != job.scene_id) {
        const Padded padded(job);
        CUDA_CHECK(cudaMemcpyToSymbol(constant_spheres, padded.spheres, sizeof padded));
        constant_scene = job.scene_id;
    }
    launch(job, nullptr);
}

const AddRung<Job> global_twin({.order = 7,
                                .name = "fixed-global",
                                .idea = "rung 1 with its loop unrolled, for a small scene",
                                .prepare = with_setup<FixedGlobal>,
                                .refusal = refusal});

const AddRung<Job> constant_twin({.order = 8,
                                  .name = "fixed-constant",
                                  .idea = "rung 2 unrolled: constants at known addresses",
                                  .run = run_constant,
                                  .refusal = refusal});

}  // namespace
}  // namespace raytrace
