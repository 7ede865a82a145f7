// A 2D texture knows about rows and edges. With clamped addressing a read beyond the edge returns
// the edge cell, which is just our boundary rule, so the kernel has no special cases left.

#include "chapters/02_heat/flow/kernels/pin.cuh"
#include "common/base/text.hpp"
#include "common/cuda/device.hpp"
#include "common/cuda/handle.hpp"

namespace heat::flow {
namespace {

__global__ void step_texture_2d(float* next, cudaTextureObject_t current, int width, int height,
                                int pitch, float rate, float retain) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) {
        return;
    }
    // [reads]
    // Texture coordinates are floats, and the middle of cell (0, 0) is (0.5, 0.5).
    const float u = x + 0.5f;
    const float v = y + 0.5f;
    const float up = tex2D<float>(current, u, v - 1);
    const float down = tex2D<float>(current, u, v + 1);
    const float left = tex2D<float>(current, u - 1, v);
    const float right = tex2D<float>(current, u + 1, v);
    next[y * pitch + x] = blend(tex2D<float>(current, u, v), up, down, left, right, rate, retain);
    // [/reads]
}

// [object]
Texture texture_over(float* grid, const Job& job) {
    cudaResourceDesc memory{};
    memory.resType = cudaResourceTypePitch2D;
    memory.res.pitch2D.devPtr = grid;
    memory.res.pitch2D.desc = cudaCreateChannelDesc<float>();
    memory.res.pitch2D.width = job.size.width;
    memory.res.pitch2D.height = job.size.height;
    memory.res.pitch2D.pitchInBytes = sizeof(float) * job.pitch;  // must be a multiple of 32
    cudaTextureDesc reads{};
    reads.addressMode[0] = cudaAddressModeClamp;
    reads.addressMode[1] = cudaAddressModeClamp;
    Texture texture;
    CUDA_CHECK(cudaCreateTextureObject(texture.receive(), &memory, &reads, nullptr));
    return texture;
}
// [/object]

struct Texture2d {
    explicit Texture2d(const Job& job)
        : first_grid(job.current),
          first(texture_over(job.current, job)),
          second(texture_over(job.next, job)) {}

    void run(Job& job) const {
        const auto [width, height] = job.size;
        const auto [rate, retain] = job.physics;
        const dim3 block(16, 16);
        const dim3 grid = grid_for(job.size, block);
        for (int step = 0; step < job.steps; ++step) {
            const cudaTextureObject_t current = job.current == first_grid ? first : second;
            pin_sources<<<grid, block>>>(job.current, job.sources, width, height, job.pitch);
            step_texture_2d<<<grid, block>>>(job.next, current, width, height, job.pitch, rate,
                                             retain);
            job.swap_grids();
        }
    }

    const float* first_grid;
    Texture first, second;
};

std::string too_large(const Job& job) {
    const Extent limit{device_attribute(cudaDevAttrMaxTexture2DLinearWidth),
                       device_attribute(cudaDevAttrMaxTexture2DLinearHeight)};
    const bool fits = job.size.width <= limit.width && job.size.height <= limit.height;
    return fits ? "" : "a 2D texture is at most " + to_string(limit);
}

const AddRung<Job> rung({.order = 2,
                         .name = "texture2d",
                         .idea = "a 2D texture clamps at the edges for us",
                         .prepare = with_setup<Texture2d>,
                         .refusal = too_large});

}  // namespace
}  // namespace heat::flow
