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
inline constexpr int max_tree_depth = 32;

// Boxes are this much too large on each side. It is several times what rounding can move a ray of
// length stage_reach, so a ray that hits a ball never misses a box around it.
inline constexpr float box_margin = 1e-6f * stage_reach;

// A bounding volume hierarchy with one ball a leaf. Node 0 is the root. Takes O(n log n) time.
std::vector<Node> build_tree(const std::vector<float4>& balls);

}  // namespace raytrace::lit
