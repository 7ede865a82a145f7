// The rungs so far changed where the spheres are read from. This one reads far fewer of them.
//
// A block owns a tile of the picture. First its threads share out the scene and list the few
// spheres that touch the tile; then each pixel tests only that list. A sphere far away costs one
// test a tile instead of one a pixel.

#include "chapters/01_raytrace/flat/job.hpp"

namespace raytrace::flat {
namespace {

constexpr int tile_width = 64;
constexpr int tile_height = 32;
constexpr int rows_per_thread = 8;
constexpr int threads = tile_width * tile_height / rows_per_thread;

// The scene is sifted this many spheres at a time, so the list has room even if all of them touch.
constexpr int capacity = 1024;

struct List {
    float4 shape[capacity];  // x, y, z and radius: one 16-byte broadcast
    int index[capacity];     // in the scene
    int length;
};

// The nearest sphere so far. Its colour is looked up once, at the end.
struct Nearest {
    float depth = -INFINITY;
    float rise = 0;
    int index = -1;
};

// A sphere touches the tile if it is hit at the point of the tile that is nearest to its centre.
// That is the pixels' own test, so rounding can never drop a sphere that one of them would hit.
__device__ void list_spheres(List& list, const Sphere* spheres, int first, int end, int left,
                             int top) {
#pragma unroll 4
    // [list]
    for (int i = first + threadIdx.y * tile_width + threadIdx.x; i < end; i += threads) {
        const Sphere& sphere = spheres[i];
        const float x = fminf(fmaxf(sphere.x, left), left + tile_width - 1);
        const float y = fminf(fmaxf(sphere.y, top), top + tile_height - 1);
        if (rise_squared(x - sphere.x, y - sphere.y, sphere.radius) > 0) {
            const int slot = atomicAdd(&list.length, 1);
            list.shape[slot] = make_float4(sphere.x, sphere.y, sphere.z, sphere.radius);
            list.index[slot] = i;
        }
    }
    // [/list]
}

// A thread's pixels lie in one column, so they share half of each test.
__device__ void test_list(Nearest (&nearest)[rows_per_thread], const List& list, int x, int top) {
    for (int slot = 0; slot < list.length; ++slot) {
        const float4 shape = list.shape[slot];
        const int index = list.index[slot];
#pragma unroll
        for (int i = 0; i < rows_per_thread; ++i) {
            const float squared = rise_squared(x - shape.x, (top + i) - shape.y, shape.w);
            if (squared > 0) {
                const float rise = sqrtf(squared);
                const float depth = shape.z + rise;
                // The atomics filled the list in no fixed order, so a tie must go by the index.
                Nearest& best = nearest[i];
                if (depth > best.depth || (depth == best.depth && index < best.index)) {
                    best = {depth, rise, index};
                }
            }
        }
    }
}

__global__ void __launch_bounds__(threads)
    trace_tiles(uchar4* image, int width, int height, int top, int count, const Sphere* spheres) {
    __shared__ List list;
    const int left = -(width / 2);
    const int tile_column = blockIdx.x * tile_width;
    const int tile_row = blockIdx.y * tile_height;
    const int column = tile_column + threadIdx.x;
    const int first_row = tile_row + threadIdx.y * rows_per_thread;

    Nearest nearest[rows_per_thread];
    for (int first = 0; first < count; first += capacity) {
        if (threadIdx.x == 0 && threadIdx.y == 0) {
            list.length = 0;
        }
        __syncthreads();
        list_spheres(list, spheres, first, min(first + capacity, count), left + tile_column,
                     top + tile_row);
        __syncthreads();
        test_list(nearest, list, left + column, top + first_row);
        __syncthreads();
    }

#pragma unroll
    for (int i = 0; i < rows_per_thread; ++i) {
        const Nearest& best = nearest[i];
        if (column < width && first_row + i < height) {
            image[(first_row + i) * width + column] =
                best.index < 0 ? Hit{}.colour : shade(spheres[best.index], best.rise);
        }
    }
}

void run(Job& job) {
    const dim3 block(tile_width, tile_height / rows_per_thread);
    const dim3 grid = grid_for(job.size, dim3(tile_width, tile_height));
    const auto [width, height] = job.size;
    trace_tiles<<<grid, block>>>(job.image, width, height, job.top, job.count, job.spheres);
}

const AddRung<Job> rung({.order = 5,
                         .name = "tiles",
                         .idea = "each tile lists the spheres that touch it, and tests only those",
                         .run = run,
                         .best_on_simulator = true});

}  // namespace
}  // namespace raytrace::flat
