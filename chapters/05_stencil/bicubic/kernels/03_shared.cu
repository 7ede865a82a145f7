// A block loads its pixels once, with a halo, and finds the slopes at each pixel once, not four
// times. Two rungs live here, because the second changes only how the results leave: a pixel is one
// byte to read but up to 64 to write, so the stores matter more than the loads.

#include "chapters/05_stencil/bicubic/kernels/patch.cuh"

namespace stencil::bicubic {
namespace {

constexpr int tile_threads = tile_width * tile_height;

// Slopes need one ring of pixels. A patch also needs the slopes to its right and below, and those
// need one ring more on these two sides.
constexpr int loaded_width = 1 + tile_width + 2;
constexpr int loaded_height = 1 + tile_height + 2;

// Every thread of the block must call this, in the image or not: it holds barriers.
template <int channels>
__device__ Values<channels> values_from_tile(const unsigned char* in, int width, int height,
                                             int pitch, Border border, int left, int top) {
    __shared__ int tile[loaded_height][loaded_width];
    const int x = threadIdx.x;
    const int y = threadIdx.y;
    for (int i = y * tile_width + x; i < loaded_width * loaded_height; i += tile_threads) {
        const int column = i % loaded_width;
        const int row = i / loaded_width;
        tile[row][column] =
            pixel_at(in, width, height, pitch, border, left + column - 1, top + row - 1);
    }
    __syncthreads();

    if constexpr (channels == gradient_channels) {
        return gradient_of(point_at(&tile[y + 1][x + 1], loaded_width));
    } else {
        constexpr int across = tile_width + 1;
        __shared__ Point points[tile_height + 1][across];
        for (int i = y * tile_width + x; i < across * (tile_height + 1); i += tile_threads) {
            points[i / across][i % across] =
                point_at(&tile[i / across + 1][i % across + 1], loaded_width);
        }
        __syncthreads();
        return patch_between(points[y][x], points[y][x + 1], points[y + 1][x],
                             points[y + 1][x + 1]);
    }
}

template <int channels>
__global__ void table_shared(const unsigned char* in, float* table, int width, int height,
                             int pitch, Border border) {
    const int left = blockIdx.x * tile_width;
    const int top = blockIdx.y * tile_height;
    const Values<channels> values =
        values_from_tile<channels>(in, width, height, pitch, border, left, top);
    const int x = left + threadIdx.x;
    const int y = top + threadIdx.y;
    if (x < width && y < height) {
        store(table + (static_cast<size_t>(y) * width + x) * channels, values);
    }
}

// Lanes that write 16 floats apart would share two banks, so one word in 33 is left empty. Three
// floats apart, they already have a bank each.
template <int channels>
__device__ int padded(int index) {
    return channels % 2 == 0 ? index + index / warp_size : index;
}

// The entries of a warp's 32 pixels are one unbroken run of the table. The warp lays the run out in
// shared memory, then copies it with adjacent lanes on adjacent floats.
template <int channels>
__global__ void table_staged(const unsigned char* in, float* table, int width, int height,
                             int pitch, Border border) {
    __shared__ float runs[tile_height][(tile_width + 1) * channels];
    const int left = blockIdx.x * tile_width;
    const int top = blockIdx.y * tile_height;
    const Values<channels> values =
        values_from_tile<channels>(in, width, height, pitch, border, left, top);
    const int lane = threadIdx.x;
    const int y = top + threadIdx.y;
    if (y >= height) {
        return;
    }
    float* run = runs[threadIdx.y];
#pragma unroll
    for (int k = 0; k < channels; ++k) {
        run[padded<channels>(lane * channels + k)] = values.at[k];
    }
    __syncwarp();

    float* out = table + (static_cast<size_t>(y) * width + left) * channels;
#pragma unroll
    for (int k = 0; k < channels; ++k) {
        const int i = k * warp_size + lane;
        if (left + i / channels < width) {
            out[i] = run[padded<channels>(i)];
        }
    }
}

template <auto for_gradients, auto for_patches>
void run(TableJob& job) {
    const dim3 block(tile_width, tile_height);
    const auto kernel = job.channels == gradient_channels ? for_gradients : for_patches;
    kernel<<<grid_for(job.in.size, block), block>>>(job.in.pixels, job.table, job.in.size.width,
                                                    job.in.size.height, job.in.pitch,
                                                    job.in.border);
}

const AddRung<TableJob> shared(
    {.order = 3,
     .name = "shared",
     .idea = "a tile with a halo; each pixel's slopes are found once",
     .run = run<table_shared<gradient_channels>, table_shared<patch_channels>>});

const AddRung<TableJob> staged(
    {.order = 4,
     .name = "staged",
     .idea = "results pass through shared memory, so stores coalesce",
     .run = run<table_staged<gradient_channels>, table_staged<patch_channels>>});

}  // namespace
}  // namespace stencil::bicubic
