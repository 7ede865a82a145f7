#pragma once

// Cooperative groups: the block, its tiles, coalesced lanes, and the grid's indices.
// Everything that waits takes the place of its call, so that messages name the user's line.

#include <cuda_runtime.h>

#ifdef __CUDACC__
#include <warpsim/lane_groups.hpp>

__WARPSIM_BEGIN_DEVICE

namespace cooperative_groups {

class thread_block : public thread_group {
public:
    thread_block() = default;

    static void sync(__WARPSIM_SITE) { __syncthreads(site); }
    static unsigned thread_rank() { return warpsim::rank_in_block(); }
    static unsigned num_threads() { return warpsim::block_size(); }
    static unsigned size() { return num_threads(); }
    static dim3 thread_index() { return threadIdx; }
    static dim3 group_index() { return blockIdx; }
    static dim3 dim_threads() { return blockDim; }
    static dim3 group_dim() { return blockDim; }
};

inline thread_block this_thread_block() {
    return {};
}

// Older cards need room in shared memory for tiles of more than a warp. An H100 does not.
template <unsigned MostThreads = 1024>
struct alignas(8) block_tile_memory {};

template <unsigned MostThreads>
thread_block this_thread_block(block_tile_memory<MostThreads>& /*room*/) {
    return {};
}

class grid_group {
public:
    // A template, so that only a program which calls it is refused.
    template <bool simulated = false>
    void sync() const {
        static_assert(simulated,
                      "warpsim does not simulate grid-wide synchronisation; end the kernel here "
                      "and launch another");
    }

    // As after an ordinary launch on a GPU, where this means that the grid cannot synchronise.
    static bool is_valid() { return false; }
    static unsigned long long block_rank() {
        return blockIdx.x + gridDim.x * (blockIdx.y + 1ULL * gridDim.y * blockIdx.z);
    }
    static unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
    static unsigned long long thread_rank() {
        return block_rank() * warpsim::block_size() + warpsim::rank_in_block();
    }
    static unsigned long long num_threads() { return num_blocks() * warpsim::block_size(); }
    static unsigned long long size() { return num_threads(); }
    static dim3 block_index() { return blockIdx; }
    static dim3 thread_index() {
        return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z};
    }
    static dim3 dim_threads() {
        return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
    }
    static dim3 dim_blocks() { return gridDim; }
    static dim3 group_dim() { return gridDim; }
};

inline grid_group this_grid() {
    return {};
}

// The parent's type only carries over to CUDA's signatures; any tile converts to one without it.
template <unsigned Size, class Parent = void>
class thread_block_tile : public thread_block_tile<Size> {
public:
    using thread_block_tile<Size>::thread_block_tile;
};

template <unsigned Size>
class thread_block_tile<Size, void> : public coalesced_group {
    static_assert(Size != 0 && (Size & (Size - 1)) == 0, "a tile's size must be a power of two");

public:
    thread_block_tile(unsigned parent_rank, unsigned parent_size)
        : coalesced_group((~0U >> (32 - Size)) << (warpsim::lane_id() & ~(Size - 1)),
                          parent_rank / Size, (parent_size + Size - 1) / Size) {}

    static constexpr unsigned num_threads() { return Size; }
    static constexpr unsigned size() { return Size; }
    static unsigned thread_rank() { return warpsim::lane_id() % Size; }

    template <class T>
    T shfl_xor(T value, unsigned bits, __WARPSIM_SITE) const {
        return shfl(value, thread_rank() ^ bits, site);
    }
};

// A tile of several warps has fewer operations.
template <unsigned Size>
    requires(Size > 32)
class thread_block_tile<Size, void> {
    static_assert(Size == 64 || Size == 128 || Size == 256 || Size == 512,
                  "a tile of more than a warp has 64, 128, 256 or 512 threads");
#ifndef __CUDA__
    static_assert(Size == 0,
                  "warpsim does not simulate tiles of more than 32 threads in translated code; "
                  "install clang and use `warpsim run`");
#endif

public:
    thread_block_tile(unsigned parent_rank, unsigned parent_size)
        : group_(parent_rank / Size), groups_((parent_size + Size - 1) / Size) {}

    static constexpr unsigned num_threads() { return Size; }
    static constexpr unsigned size() { return Size; }
    static unsigned thread_rank() { return warpsim::rank_in_block() % Size; }
    unsigned meta_group_rank() const { return group_; }
    unsigned meta_group_size() const { return groups_; }

    template <class T>
    T shfl(T value, unsigned rank, warpsim::Site /*site*/ = {}) const {
        static_assert(sizeof(T) <= 8, "a tile of more than a warp passes at most 8 bytes");
        __atomic_signal_fence(__ATOMIC_SEQ_CST);  // See barrier() in <warpsim/sync.hpp>.
        const warpsim::Word word = __warpsim_tile(Size, warpsim::to_word(value), rank);
        __builtin_memcpy(static_cast<void*>(&value), &word, sizeof value);
        return value;
    }

    void sync() const { shfl(0, 0); }
    int all(int vote) const { return any(vote == 0) == 0; }
    int any(int vote) const {
        vote = __any_sync(~0U, vote);
        for (unsigned bit = 32; bit < Size; bit *= 2) vote |= shfl(vote, thread_rank() ^ bit);
        return vote;
    }

private:
    unsigned group_;
    unsigned groups_;
};

template <unsigned Size, class Parent>
thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
    return thread_block_tile<Size, Parent>(parent.thread_rank(), parent.size());
}

inline coalesced_group tiled_partition(const thread_group& parent, unsigned size, __WARPSIM_SITE) {
    if (size == 0 || size > 32 || (size & (size - 1)) != 0) {
        __warpsim_fail(cudaErrorLaunchFailure,
                       "tiled_partition takes a size of 1, 2, 4, 8, 16 or 32", site.file,
                       site.line);
    }
    const unsigned rank = parent.thread_rank();
    const unsigned lanes = parent.lanes() != 0 ? parent.lanes() : ~0U;
    const unsigned first = rank % 32 / size * size;
    return {warpsim::drop_lanes(lanes, first) & ~warpsim::drop_lanes(lanes, first + size),
            rank / size, (parent.size() + size - 1) / size};
}

inline thread_block_tile<1> this_thread() {
    return {0, 1};
}

inline coalesced_group coalesced_threads(__WARPSIM_SITE) {
    return {__activemask(site), 0, 1};
}

template <class Label>
coalesced_group labeled_partition(const coalesced_group& parent, Label label, __WARPSIM_SITE) {
    const unsigned lanes = __match_any_sync(parent.lanes(), label, site);
    // The groups are numbered in the order of their first lanes.
    const int first = __builtin_ctz(lanes);
    const unsigned firsts =
        __ballot_sync(parent.lanes(), static_cast<int>(warpsim::lane_id()) == first, site);
    return {lanes, warpsim::lanes_below(firsts, first), warpsim::lanes_below(firsts, 32)};
}

inline coalesced_group binary_partition(const coalesced_group& parent, bool side, __WARPSIM_SITE) {
    const unsigned yes = __ballot_sync(parent.lanes(), side, site);
    return {side ? yes : parent.lanes() & ~yes, side, 2};
}

inline void sync(const thread_group& group, __WARPSIM_SITE) {
    group.sync(site);
}
inline void synchronize(const thread_group& group, __WARPSIM_SITE) {
    group.sync(site);
}
template <unsigned Size>
    requires(Size > 32)
void sync(const thread_block_tile<Size>& tile) {
    tile.sync();
}
template <bool simulated = false>
void sync(const grid_group& grid) {
    grid.sync<simulated>();
}
template <bool simulated = false>
void synchronize(const grid_group& grid) {
    grid.sync<simulated>();
}

// CUDA may choose any thread of the group.
template <class Group, class Function, class... Arguments>
void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
    if (group.thread_rank() == 0) function(static_cast<Arguments&&>(arguments)...);
}

template <class Group>
auto thread_rank(const Group& group) {
    return group.thread_rank();
}

template <class Group>
auto group_size(const Group& group) {
    return group.size();
}

}  // namespace cooperative_groups

__WARPSIM_END_DEVICE
#endif
