#pragma once

#include "chapters/01_raytrace/lit/job.hpp"
#include "chapters/01_raytrace/lit/key_sorter.hpp"

namespace raytrace::lit {

// A tree like build_tree()'s, which the GPU makes in three steps: it gives each ball a key from its
// place, sorts the keys, and joins neighbours in that order.
class MortonTree {
public:
    explicit MortonTree(int count);

    // Queues the kernels for `count` balls. It allocates nothing and does not wait.
    void build(const float4* balls);

    // Node 0 is the root. With no balls, nothing is written.
    [[nodiscard]] const Node* nodes() const { return nodes_.data(); }

private:
    int count_;
    int index_bits_;  // at the low end of a key
    KeySorter sorter_;
    DeviceBuffer<std::uint64_t> keys_, sorted_;
    DeviceBuffer<int> far_ends_;
    DeviceBuffer<Node> nodes_;
};

}  // namespace raytrace::lit
