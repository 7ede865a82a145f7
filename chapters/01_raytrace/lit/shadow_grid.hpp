#pragma once

#include <vector>

#include "chapters/01_raytrace/lit/ray.hpp"

namespace raytrace::lit {

// One side of a grid: `cells` equal steps in a direction at right angles to a light.
struct GridAxis {
    float3 direction;
    float low = 0;
    float cells_a_unit = 0;
    int cells = 1;

    [[nodiscard]] __host__ __device__ float place(float3 point) const {
        return (dot(point, direction) - low) * cells_a_unit;
    }
    [[nodiscard]] __host__ __device__ bool covers(float at) const { return at >= 0 && at < cells; }
};

// The scene as a light sees it. All shadow rays to one light are parallel, so each stays in one
// cell, and can meet only the balls that are listed there.
struct ShadowGrid {
    GridAxis across;
    GridAxis up;
    const int* starts = nullptr;   // cell c's list is members[starts[c]] up to starts[c + 1]
    const int* members = nullptr;  // balls' indices; in each list, the nearest to the light first
};

// A ShadowGrid on the host.
struct ShadowLists {
    GridAxis across;
    GridAxis up;
    std::vector<int> starts;
    std::vector<int> members;
};

// A ball is listed in every cell that it may shade, so large balls make the grid coarser until
// its lists hold no more than this.
inline std::size_t most_grid_members(std::size_t balls) {
    return 4 * balls + 4'000'000;
}

// `to_light` has length 1 and is not vertical.
ShadowLists build_shadow_lists(const std::vector<float4>& balls, float3 to_light);

}  // namespace raytrace::lit
