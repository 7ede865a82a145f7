#pragma once

#include "chapters/01_raytrace/lit/look.hpp"
#include "chapters/01_raytrace/lit/shadow_grid.hpp"
#include "chapters/01_raytrace/lit/tree.hpp"
#include "common/cuda/grid.hpp"
#include "common/ladder/parts.hpp"
#include "common/ladder/rung.hpp"

namespace raytrace::lit {

using namespace warpbook;

// The ray through the point (x, y) of the picture, in pixels, runs along corner + x * right + y *
// down.
struct Camera {
    float3 eye;
    float3 corner;
    float3 right;
    float3 down;

    [[nodiscard]] __host__ __device__ Ray ray(int x, int y) const {
        return {eye, unit(along(along(corner, x, right), y, down))};
    }
};

struct World {
    const float4* balls = nullptr;
    const float4* paints = nullptr;  // red, green and blue, and in w 1 for a mirror or 0 for gloss
    int count = 0;
    int bounces = 0;
};

// A block draws a square tile. Its two warps are 8x4 pixels each, and not 32x1, because rays that
// start close together mostly meet the same spheres.
inline constexpr int tile_side = 8;
inline constexpr int tile_threads = tile_side * tile_side;

// One sample for each pixel of some tiles, which are numbered row by row.
struct Frame {
    uchar4* pixels = nullptr;
    float3* sums = nullptr;  // of each pixel's samples so far; may be null if there is only one
    Extent size;
    Camera camera = {};
    int sample = 0;      // how many came before this one
    int coarseness = 1;  // for a preview: one ray colours a square of pixels this wide
    int first_tile = 0;
    int tiles = 0;  // 0 asks a rung only to build, so that this can be timed apart

    [[nodiscard]] int all_tiles() const {
        const int side = tile_side * coarseness;
        return ceil_div(size.width, side) * ceil_div(size.height, side);
    }
};

class CpuBuilt;

// What a rung is given. The pixels and the balls lie in global memory.
struct Job {
    Frame frame;
    World world;

    // The balls have moved since the last launch, so whatever a rung has built is out of date.
    bool moved = false;

    CpuBuilt* cpu_built = nullptr;  // for the rungs that leave the building to the CPU
};

// Whether there are so few balls that, on a GPU, nothing is quicker than testing them all.
bool few_balls(const Job& job);

// For a card with a watchdog. A part is a tile.
Parts parts_of(const Job& job);
void solve_parts(const Job& job, int first, int count, const Solve<Job>& solve);

}  // namespace raytrace::lit
