// Two rungs that spend fewer instructions on each read. The compiler is told whether this is an
// erosion or a dilation, so each comparison is a bare min or max. It is also told when the list has
// the nine places of a 3x3 mask, and then no loop is left.
//
// `unrolled` still reads a texture. `hoisted` goes back to plain loads and asks once a thread, not
// once a read, whether the border is near. Free of the limits of textures and of constant memory,
// it takes every job.

#include "chapters/05_stencil/morphology/choice.hpp"
#include "chapters/05_stencil/morphology/kernels/constant_offsets.cuh"
#include "chapters/05_stencil/morphology/kernels/sampler.cuh"
#include "common/cuda/buffer.hpp"

namespace stencil::morphology {
namespace {

constexpr int own = 4;  // pixels a thread, one below another

template <bool dilate>
struct Best {
    static constexpr int worst = dilate ? 0 : 255;
    int pixels[own] = {worst, worst, worst, worst};

    __device__ void consider(int i, int pixel) {
        pixels[i] = dilate ? max(pixels[i], pixel) : min(pixels[i], pixel);
    }

    __device__ void store(const Pass& pass, int x, int y) const {
#pragma unroll
        for (int i = 0; i < own; ++i) {
            if (y + i < pass.in.size.height) {
                pass.out[(y + i) * pass.in.pitch + x] = pixels[i];
            }
        }
    }
};

// In both kernels a known_count of 0 means that only `count` tells.
template <bool dilate, int known_count>
__global__ void morph_unrolled(Pass pass, cudaTextureObject_t in, float2 scale, int count) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = (blockIdx.y * blockDim.y + threadIdx.y) * own;
    if (x >= pass.in.size.width || y >= pass.in.size.height) {
        return;
    }
    constexpr float sign = dilate ? -1 : 1;
    const int places = known_count > 0 ? known_count : count;
    Best<dilate> best;
#pragma unroll 9
    for (int place = 0; place < places; ++place) {
        const float u = x + 0.5f + sign * constant_offsets[place].x;
        const float v = y + 0.5f + sign * constant_offsets[place].y;
#pragma unroll
        for (int i = 0; i < own; ++i) {
            best.consider(i, sample(in, scale, u, v + i));
        }
    }
    best.store(pass, x, y);
}

template <bool dilate, int known_count>
__global__ void morph_hoisted(Pass pass, const int2* offsets, int count) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = (blockIdx.y * blockDim.y + threadIdx.y) * own;
    if (x >= pass.in.size.width || y >= pass.in.size.height) {
        return;
    }
    const Source& in = pass.in;
    const int reach_x = pass.mask_size.width / 2;
    const int reach_y = pass.mask_size.height / 2;
    const int places = known_count > 0 ? known_count : count;
    Best<dilate> best;
    // [hoisted]
    if (x >= reach_x && x + reach_x < in.size.width && y >= reach_y &&
        y + own + reach_y <= in.size.height) {
        const Pixel* centre = &in.pixels[y * in.pitch + x];
#pragma unroll 9
        for (int place = 0; place < places; ++place) {
            const int2 offset = offsets[place];
#pragma unroll
            for (int i = 0; i < own; ++i) {
                best.consider(i, centre[(offset.y + i) * in.pitch + offset.x]);
            }
        }
    } else {
        // [/hoisted]
#pragma unroll 1
        for (int place = 0; place < places; ++place) {
            const int2 offset = offsets[place];
#pragma unroll
            for (int i = 0; i < own; ++i) {
                best.consider(i, in.at(x + offset.x, y + offset.y + i));
            }
        }
    }
    best.store(pass, x, y);
}

struct Unrolled {
    explicit Unrolled(const Job& job) : images(job) {}

    void run(const Job& job) const {
        const dim3 block(32, 8);
        const dim3 grid = grid_for(job.first().in.size, dim3(block.x, block.y * own));
        const int count = load_offsets(job);
        const auto erode = count == 9 ? morph_unrolled<false, 9> : morph_unrolled<false, 0>;
        const auto dilate = count == 9 ? morph_unrolled<true, 9> : morph_unrolled<true, 0>;
        for (const Step& step : job.steps) {
            const auto kernel = step.pass.dilate ? dilate : erode;
            kernel<<<grid, block>>>(step.pass, images.textures[step.pass.dilate].get(),
                                    images.scale, count);
        }
    }

    Samplers images;
};

struct Hoisted {
    explicit Hoisted(const Job& job) {
        for (const Step& step : job.steps) {
            lists[step.pass.dilate] = DeviceBuffer<int2>(step.offsets);
        }
    }

    void run(const Job& job) const {
        const dim3 block(32, 8);
        const dim3 grid = grid_for(job.first().in.size, dim3(block.x, block.y * own));
        const int count = static_cast<int>(job.steps.front().offsets.size());
        const auto erode = count == 9 ? morph_hoisted<false, 9> : morph_hoisted<false, 0>;
        const auto dilate = count == 9 ? morph_hoisted<true, 9> : morph_hoisted<true, 0>;
        for (const Step& step : job.steps) {
            const auto kernel = step.pass.dilate ? dilate : erode;
            kernel<<<grid, block>>>(step.pass, lists[step.pass.dilate].data(), count);
        }
    }

    DeviceBuffer<int2> lists[2];  // for the erosion and the dilation
};

const AddRung<Job> unrolled({.order = 15,
                             .name = "unrolled",
                             .idea = "short loops unrolled, and no branch inside them",
                             .prepare = with_setup<Unrolled>,
                             .refusal = sampler_refusal_or<offsets_refusal>});

const AddRung<Job> hoisted({.order = 16,
                            .name = "hoisted",
                            .idea = "plain loads, with one test for the border a thread",
                            .prepare = with_setup<Hoisted>,
                            .best_for = is_chosen<Choice::hoisted>});

}  // namespace
}  // namespace stencil::morphology
