#pragma once

#include "chapters/01_raytrace/lit/kernels/tree_walk.cuh"
#include "chapters/01_raytrace/lit/look.hpp"

// A shadow grid that the GPU makes from the tree. The CPU asks which cells each ball covers, and a
// large ball covers thousands. Here each cell asks which balls cover it: its thread sends a beam,
// a ray as thick as the cell, down the tree. No thread writes to another's list.

namespace raytrace::lit {

inline constexpr int cell_slots = 15;
inline constexpr int most_visits = 1000;  // of one beam, to nodes

// The indices of the balls that may shade a cell. A full list may leave some out.
struct alignas(16) ShadowCell {
    int count;
    int balls[cell_slots];
};

// Where a light's square cells lie. They are numbered in bands of four rows, so that a warp's beams
// form a bundle of 8x4 and visit much the same nodes.
struct alignas(16) CellLayout {
    static constexpr int band = 4;

    float4 across;  // a point's column is dot(point, xyz) + w
    float4 up;      // and likewise its row
    int columns;
    int rows;
    float side;

    // About `cells` cells over a box as the light sees it. `cells` is a multiple of `band`.
    __device__ static CellLayout over(const Child& box, float3 to_light, int cells) {
        const float3 across = unit(cross({0, 1, 0}, to_light));
        const float3 up = cross(to_light, across);
        const float width = 2 * dot(box.half, absolute(across));
        const float height = 2 * dot(box.half, absolute(up));
        const int square = static_cast<int>(sqrtf(cells * width / height));
        const int columns = min(max(square, 1), cells / band);
        const int rows = cells / band / columns * band;
        const float side = fmaxf(width / columns, height / rows);
        const auto axis = [&](float3 direction, int count) {
            const float3 step = (1 / side) * direction;
            return make_float4(step.x, step.y, step.z, 0.5f * count - dot(box.centre, step));
        };
        return {axis(across, columns), axis(up, rows), columns, rows, side};
    }

    // The cell that a point lies in, or -1.
    [[nodiscard]] __device__ int cell_at(float3 point) const {
        const float x = dot(point, xyz(across)) + across.w;
        const float y = dot(point, xyz(up)) + up.w;
        if (x < 0 || x >= columns || y < 0 || y >= rows) {
            return -1;
        }
        const auto row = static_cast<unsigned>(y);
        return (row / band * columns + static_cast<int>(x)) * band + row % band;
    }

    [[nodiscard]] __device__ float3 middle_of(int cell) const {
        const int column = cell / band % columns;
        const int row = cell / band / columns * band + cell % band;
        const float x = column + 0.5f - across.w;
        const float y = row + 0.5f - up.w;
        return side * side * along(x * xyz(across), y, xyz(up));
    }
};

// Lists the balls that come within `radius` of a ray, until the list is full. Returns how many.
__device__ inline int list_balls(const Node* nodes, const Ray& ray, float radius, int* list) {
    const BoxTest test(ray);
    int listed = 0;
    int waiting[max_tree_depth + 1];
    waiting[0] = 0;
    int count = 1;
    // [beam]
    // A thick ray meets a box or a ball if a thin ray meets one that is so much larger.
    const auto visit = [&](Child child) {
        child.half = child.half + float3{radius, radius, radius};
        if (int enter = 0; child.link >= 0) {
            if (test.meets(child, INFINITY, enter)) {
                waiting[count++] = child.link;
            }
        } else if (listed < cell_slots && approach(ray, ball_in(child)).inside > 0) {
            list[listed++] = ~child.link;
        }
    };
    // [/beam]
    for (int visits = 0; count > 0 && listed < cell_slots; ++visits) {
        // A beam that grazes a crowd meets many boxes and no ball. It gives up, and repeats of any
        // ball make its list a full one.
        if (visits == most_visits) {
            while (listed < cell_slots) {
                list[listed++] = 0;
            }
            break;
        }
        const Node& node = nodes[waiting[--count]];
        const Child left = load(node.left);
        const Child right = load(node.right);
        visit(left);
        visit(right);
    }
    return listed;
}

}  // namespace raytrace::lit
