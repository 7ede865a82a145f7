// The tree follows from the sorted keys alone: the root divides them where their highest bit
// changes, its children where the next bit does, and so on. It is made from the leaves upward, in
// one kernel, by the method of Ciprian Apetrei (2014).

#include <algorithm>
#include <bit>

#include "chapters/01_raytrace/lit/kernels/morton_tree.hpp"
#include "chapters/01_raytrace/lit/kernels/tree_walk.cuh"

namespace raytrace::lit {
namespace {

constexpr int block_threads = 128;

// Steps of the stage's width over 2^15 are about as fine as the boxes' margins.
constexpr int axis_bits = 15;
constexpr int lowest_code_bit = 63 - 3 * axis_bits;

constexpr int nobody = -1;

// Which step a coordinate from 0 to 2 is in. A ball that has left that range gets the nearest one,
// which can make the tree slower but not wrong.
__device__ int step_of(float coordinate) {
    constexpr int steps = 1 << axis_bits;
    return min(static_cast<int>(steps * clamped(coordinate / 2)), steps - 1);
}

// Takes one bit from each axis in turn. Points whose codes begin alike lie close together.
__device__ std::uint64_t morton_code(int x, int y, int z) {
    std::uint64_t code = 0;
    for (int bit = axis_bits - 1; bit >= 0; --bit) {
        code = code << 3 | (y >> bit & 1) << 2 | (x >> bit & 1) << 1 | (z >> bit & 1);
    }
    return code;
}

// A key is one bit for a large ball, then as much of the code as there is room for, then the ball's
// index. So no two are equal, and no path down the tree is longer than a key's 64 bits.
__global__ void make_keys(const float4* balls, int count, int index_bits, std::uint64_t* keys,
                          int* far_ends) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) {
        return;
    }
    const float4 ball = balls[i];
    // Among small balls, a large one would swell every box above it. This bit gives a subtree of
    // their own to those that cover several times their share of the stage.
    const std::uint64_t large = ball.w * ball.w * count > 4;
    const std::uint64_t code =
        morton_code(step_of(ball.x + 1), step_of(ball.y), step_of(ball.z + 1));
    keys[i] = (large << 63 | code << lowest_code_bit) >> index_bits << index_bits | i;
    far_ends[i] = nobody;
}

// Two 16-byte stores, to match load().
__device__ void store(Child& place, const Child& child) {
    auto* words = reinterpret_cast<float4*>(&place);
    const auto [centre, link, half] = child;
    words[0] = make_float4(centre.x, centre.y, centre.z, __int_as_float(link));
    words[1] = make_float4(half.x, half.y, half.z, 0);
}

// For a child that another thread of this launch wrote. __ldcg skips the L1 cache, which may hold
// the node as it was before.
__device__ Child load_fresh(const Child& child) {
    const auto* words = reinterpret_cast<const float4*>(&child);
    const float4 first = __ldcg(words);
    return {xyz(first), __float_as_int(first.w), xyz(__ldcg(words + 1))};
}

// Whether the keys from `first` up to `end` belong with the key after them, or with the one before.
// The more leading bits two keys share, the smaller is their XOR.
__device__ bool joins_next(const std::uint64_t* keys, int count, int first, int end) {
    if (first == 0 || end == count) {
        return first == 0;
    }
    return (keys[end - 1] ^ keys[end]) < (keys[first - 1] ^ keys[first]);
}

// One thread starts at each leaf. It holds a subtree, which covers the keys from `first` up to
// `end`. Node n is the one that divides key n - 1 from key n, so the subtree's parent is node
// `first` or node `end`. Of the two threads that reach a node, the later one goes on.
__global__ void join_leaves(const float4* balls, const std::uint64_t* keys, int count,
                            int index_bits, int* far_ends, Node* nodes) {
    int first = blockIdx.x * blockDim.x + threadIdx.x;
    int end = first + 1;
    if (first >= count) {
        return;
    }
    const int index = static_cast<int>(keys[first] & ((1 << index_bits) - 1));
    Child subtree = leaf_for(balls[index], index);
    Node node{subtree, subtree};  // a lone ball is both children of the root
    // [climb]
    while (end - first < count) {
        const bool on_left = joins_next(keys, count, first, end);
        const int parent = on_left ? end : first;
        store(on_left ? nodes[parent].left : nodes[parent].right, subtree);
        __threadfence();  // whoever sees the exchange must also see the store
        const int far_end = atomicExch(&far_ends[parent], on_left ? first : end);
        if (far_end == nobody) {
            return;
        }
        __threadfence();
        node = {load_fresh(nodes[parent].left), load_fresh(nodes[parent].right)};
        subtree = joined(node.left, node.right, parent);
        first = min(first, far_end);
        end = max(end, far_end);
    }
    // [/climb]
    // No key comes before key 0, so node 0 is free for a copy of the root.
    store(nodes[0].left, node.left);
    store(nodes[0].right, node.right);
}

}  // namespace

MortonTree::MortonTree(int count)
    : count_(count),
      index_bits_(std::bit_width(static_cast<unsigned>(count))),
      // The keys start in the order of their indices, so the sort need not look at those bits.
      sorter_(count, std::max(index_bits_, lowest_code_bit)),
      keys_(count),
      sorted_(count),
      far_ends_(count),
      nodes_(count) {}

void MortonTree::build(const float4* balls) {
    if (count_ == 0) {
        return;
    }
    const int blocks = ceil_div(count_, block_threads);
    make_keys<<<blocks, block_threads>>>(balls, count_, index_bits_, keys_.data(),
                                         far_ends_.data());
    sorter_.sort(keys_.data(), sorted_.data());
    join_leaves<<<blocks, block_threads>>>(balls, sorted_.data(), count_, index_bits_,
                                           far_ends_.data(), nodes_.data());
}

}  // namespace raytrace::lit
