#pragma once

#include <vector>

#include "chapters/01_raytrace/lit/ray.hpp"

namespace raytrace::lit {

// A box around one ball or around a subtree.
struct alignas(16) Child {
    float3 centre;
    int link = 0;  // a node's index, or for a ball ~index, which is negative
    float3 half;   // from the centre to the faces
};

// A node holds its children's boxes and not its own, so one visit decides between the two.
struct alignas(64) Node {
    Child left;
    Child right;
};

// No path from the root has more nodes than this, whatever the scene.
inline constexpr int max_tree_depth = 64;

// Boxes are this much too large on each side. It is several times what rounding can move a ray of
// length stage_reach, so a ray that hits a ball never misses a box around it.
inline constexpr float box_margin = 1e-6f * stage_reach;

__host__ __device__ inline Child leaf_for(float4 ball, int index) {
    const float half = ball.w + box_margin;
    return {xyz(ball), ~index, {half, half, half}};
}

// The largest ball in a leaf's box.
__host__ __device__ inline float4 ball_in(const Child& leaf) {
    return make_float4(leaf.centre.x, leaf.centre.y, leaf.centre.z, leaf.half.x);
}

// The box around two boxes. It grows by as much as the rounding here can take from it.
__host__ __device__ inline Child joined(const Child& a, const Child& b, int link) {
    constexpr float slack = 3e-7f;
    const float3 low = lesser(a.centre - a.half, b.centre - b.half);
    const float3 high = greater(a.centre + a.half, b.centre + b.half);
    return {0.5f * (low + high), link, along({slack, slack, slack}, 0.5f, high - low)};
}

// A bounding volume hierarchy with one ball a leaf. Node 0 is the root. Takes O(n log n) time.
std::vector<Node> build_tree(const std::vector<float4>& balls);

}  // namespace raytrace::lit
