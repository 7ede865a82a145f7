// Most of the spheres on a tile's list are hidden behind others, and `tiles` pays a square root a
// pixel to find that out. This rung finds it out once for a whole patch of pixels.
//
// Each warp owns a patch of the tile. A lane takes one sphere from the list, and works out how near
// and how far it can be anywhere on the patch. A sphere that covers the whole patch hides every
// sphere that never comes as near as it does, and only the rest are tested pixel by pixel.

#include "chapters/01_raytrace/flat/job.hpp"

namespace raytrace::flat {
namespace {

constexpr int tile_width = 64;
constexpr int tile_height = 32;
constexpr int patch_width = 16;
constexpr int rows_per_thread = 8;
constexpr int patch_height = warp_size / patch_width * rows_per_thread;
constexpr int threads = tile_width * tile_height / rows_per_thread;
constexpr int capacity = 2048;

struct List {
    int index[capacity];  // in the scene
    int length;
};

struct Nearest {
    float depth = -INFINITY;
    float rise = 0;
    int index = -1;
};

// A rectangle of rays. Its bounds use the pixels' own formula, and rounding never turns the order
// of two numbers round, so they hold to the last bit and the picture does not change.
struct Rays {
    int left, top, width, height;

    [[nodiscard]] __device__ float most_rise_squared(const Sphere& sphere) const {
        const float x = fminf(fmaxf(sphere.x, left), left + width - 1);
        const float y = fminf(fmaxf(sphere.y, top), top + height - 1);
        return rise_squared(x - sphere.x, y - sphere.y, sphere.radius);
    }

    [[nodiscard]] __device__ float least_rise_squared(const Sphere& sphere) const {
        const float dx = fmaxf(sphere.x - left, (left + width - 1) - sphere.x);
        const float dy = fmaxf(sphere.y - top, (top + height - 1) - sphere.y);
        return rise_squared(dx, dy, sphere.radius);
    }
};

__device__ float depth_of(const Sphere& sphere, float squared) {
    return squared > 0 ? sphere.z + sqrtf(squared) : -INFINITY;
}

// Which of the 32 spheres from list.index[first] on may show in the patch: a bit for each.
// Every ray of the patch is known to meet something at depth `wall` or nearer.
__device__ unsigned may_show(const List& list, int first, const Sphere* spheres, Rays patch,
                             float& wall) {
    // [vote]
    const int slot = first + threadIdx.x % warp_size;
    float nearest = -INFINITY;
    if (slot < list.length) {
        const Sphere& sphere = spheres[list.index[slot]];
        nearest = depth_of(sphere, patch.most_rise_squared(sphere));
        wall = fmaxf(wall, depth_of(sphere, patch.least_rise_squared(sphere)));
    }
    for (int distance = warp_size / 2; distance > 0; distance /= 2) {
        wall = fmaxf(wall, __shfl_xor_sync(all_lanes, wall, distance));
    }
    return __ballot_sync(all_lanes, nearest > -INFINITY && nearest >= wall);
    // [/vote]
}

__device__ void test_sphere(Nearest (&nearest)[rows_per_thread], Sphere sphere, int index, int x,
                            int top) {
#pragma unroll
    for (int i = 0; i < rows_per_thread; ++i) {
        const float squared = rise_squared(x - sphere.x, (top + i) - sphere.y, sphere.radius);
        // Most of these rays hit, so branches would save little, and without them the rows' square
        // roots can overlap. That is also why the tests are joined by & and |, not && and ||.
        const float rise = sqrtf(squared > 0 ? squared : 1);
        const float depth = sphere.z + rise;
        Nearest& best = nearest[i];
        const bool nearer = (depth > best.depth) | ((depth == best.depth) & (index < best.index));
        if ((squared > 0) & nearer) {
            best = {depth, rise, index};
        }
    }
}

__global__ void __launch_bounds__(threads)
    trace_occlusion(uchar4* image, int width, int height, int top, int count,
                    const Sphere* __restrict__ spheres) {
    __shared__ List list;
    const int warp = threadIdx.x / warp_size;
    const int lane = threadIdx.x % warp_size;
    const Rays tile{static_cast<int>(blockIdx.x) * tile_width - width / 2,
                    top + static_cast<int>(blockIdx.y) * tile_height, tile_width, tile_height};
    constexpr int patches_across = tile_width / patch_width;
    const Rays patch{tile.left + warp % patches_across * patch_width,
                     tile.top + warp / patches_across * patch_height, patch_width, patch_height};
    const int x = patch.left + lane % patch_width;
    const int y = patch.top + lane / patch_width * rows_per_thread;

    Nearest nearest[rows_per_thread];
    float wall = -INFINITY;
    for (int first = 0; first < count; first += capacity) {
        __syncthreads();  // every warp has finished with the last list
        if (threadIdx.x == 0) {
            list.length = 0;
        }
        __syncthreads();
#pragma unroll 4
        for (int i = first + threadIdx.x; i < min(first + capacity, count); i += threads) {
            if (tile.most_rise_squared(spheres[i]) > 0) {
                list.index[atomicAdd(&list.length, 1)] = i;
            }
        }
        __syncthreads();
        for (int group = 0; group < list.length; group += warp_size) {
            unsigned showing = may_show(list, group, spheres, patch, wall);
            for (; showing != 0; showing &= showing - 1) {  // clears the lowest bit
                const int index = list.index[group + __ffs(showing) - 1];
                test_sphere(nearest, spheres[index], index, x, y);
            }
        }
    }

    const int column = x + width / 2;
#pragma unroll
    for (int i = 0; i < rows_per_thread; ++i) {
        const Nearest& best = nearest[i];
        const int row = y + i - top;
        if (column < width && row < height) {
            image[row * width + column] =
                best.index < 0 ? Hit{}.colour : shade(spheres[best.index], best.rise);
        }
    }
}

void run(Job& job) {
    const dim3 grid = grid_for(job.size, dim3(tile_width, tile_height));
    const auto [width, height] = job.size;
    trace_occlusion<<<grid, threads>>>(job.image, width, height, job.top, job.count, job.spheres);
}

const AddRung<Job> rung({.order = 6,
                         .name = "occlusion",
                         .idea = "each warp drops the spheres that are hidden on its patch",
                         .run = run,
                         .best_for = [](const Job& job) { return !is_tiny(job); }});

}  // namespace
}  // namespace raytrace::flat
