// Several pixels a thread: walking the mask is paid for once, and their reads are in flight
// together. Four rungs share the kernel and differ in which pixels a thread takes. With threads
// a to d and two pixels each, along a row or down a column:
//
//     adjacent   a a b b c c d d
//     spaced     a b c d a b c d

#include <map>

#include "chapters/05_stencil/morphology/kernels/constant_mask.cuh"
#include "chapters/05_stencil/morphology/kernels/sampler.cuh"

namespace stencil::morphology {
namespace {

constexpr int block_width = 32;
constexpr int block_height = 8;

enum class Along { row, column };
enum class Gap { adjacent, spaced };

// All in pixels.
struct Arrangement {
    int2 tile;
    int2 next_thread;
    int2 next_pixel;
};

Arrangement arrange(Along along, Gap gap, int count) {
    const bool spaced = gap == Gap::spaced;
    if (along == Along::row) {
        return {{block_width * count, block_height},
                {spaced ? 1 : count, 1},
                {spaced ? block_width : 1, 0}};
    }
    return {{block_width, block_height * count},
            {1, spaced ? 1 : count},
            {0, spaced ? block_height : 1}};
}

// `best` stays in registers only if the compiler knows the count and unrolls the loops over it.
template <int count>
__global__ void morph_several(cudaTextureObject_t in, float2 scale, unsigned char* out, int width,
                              int height, int pitch, int mask_width, int mask_height, bool dilate,
                              int2 tile, int2 next_thread, int2 next_pixel) {
    const int x = blockIdx.x * tile.x + threadIdx.x * next_thread.x;
    const int y = blockIdx.y * tile.y + threadIdx.y * next_thread.y;
    if (x >= width || y >= height) {
        return;
    }
    const float left = x + 1 - 0.5f * mask_width;
    const float top = y + 1 - 0.5f * mask_height;
    const float du = next_pixel.x;
    const float dv = next_pixel.y;
    int best[count];
#pragma unroll
    for (int k = 0; k < count; ++k) {
        best[k] = dilate ? 0 : 255;
    }
    for (int j = 0; j < mask_height; ++j) {
#pragma unroll 1
        for (int i = 0; i < mask_width; ++i) {
            if (constant_masks[dilate][j * mask_width + i] != 0) {
#pragma unroll
                // [read]
                for (int k = 0; k < count; ++k) {
                    const int pixel = sample(in, scale, left + i + k * du, top + j + k * dv);
                    best[k] = better(best[k], pixel, dilate);
                }
                // [/read]
            }
        }
    }
#pragma unroll
    for (int k = 0; k < count; ++k) {
        const int out_x = x + k * next_pixel.x;
        const int out_y = y + k * next_pixel.y;
        if (out_x < width && out_y < height) {
            out[out_y * pitch + out_x] = best[k];
        }
    }
}

const std::map<int, decltype(&morph_several<1>)> kernels{
    {1, morph_several<1>}, {2, morph_several<2>},   {4, morph_several<4>},  {6, morph_several<6>},
    {8, morph_several<8>}, {16, morph_several<16>}, {32, morph_several<32>}};

template <Along along, Gap gap>
struct Several {
    explicit Several(const Job& job) : images(job) {}

    void run(const Job& job) const {
        const auto kernel = kernels.at(job.pixels_per_thread);
        const auto [tile, next_thread, next_pixel] = arrange(along, gap, job.pixels_per_thread);
        const dim3 block(block_width, block_height);
        const dim3 grid = grid_for(job.first().in.size, dim3(tile.x, tile.y));
        for (const Step& step : job.steps) {
            const auto& [in, out, dilate, mask_size, mask] = step.pass;
            load_mask(step);
            kernel<<<grid, block>>>(images.textures[dilate].get(), images.scale, out, in.size.width,
                                    in.size.height, in.pitch, mask_size.width, mask_size.height,
                                    dilate, tile, next_thread, next_pixel);
        }
    }

    Samplers images;
};

std::string refusal(const Job& job) {
    return kernels.contains(job.pixels_per_thread)
               ? sampler_refusal_or<mask_refusal>(job)
               : "it is compiled for 1, 2, 4, 6, 8, 16 or 32 pixels a thread";
}

const AddRung<Job> row_adjacent({.order = 10,
                                 .name = "row-adjacent",
                                 .idea = "several pixels a thread, side by side",
                                 .prepare = with_setup<Several<Along::row, Gap::adjacent>>,
                                 .refusal = refusal});

const AddRung<Job> row_spaced({.order = 11,
                               .name = "row-spaced",
                               .idea = "several pixels a thread, a warp's width apart",
                               .prepare = with_setup<Several<Along::row, Gap::spaced>>,
                               .refusal = refusal});

const AddRung<Job> column_spaced({.order = 12,
                                  .name = "column-spaced",
                                  .idea = "several pixels a thread, a block's height apart",
                                  .prepare = with_setup<Several<Along::column, Gap::spaced>>,
                                  .refusal = refusal});

const AddRung<Job> column_adjacent({.order = 13,
                                    .name = "column-adjacent",
                                    .idea = "several pixels a thread, one below another",
                                    .prepare = with_setup<Several<Along::column, Gap::adjacent>>,
                                    .refusal = refusal});

}  // namespace
}  // namespace stencil::morphology
