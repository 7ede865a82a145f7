#pragma once

// What all cooperative groups are built on: a set of lanes of one warp, or else the whole block.

#include <warpsim/sync.hpp>

__WARPSIM_BEGIN_DEVICE

namespace warpsim {

inline unsigned block_size() {
    return blockDim.x * blockDim.y * blockDim.z;
}
inline unsigned rank_in_block() {
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}
inline unsigned lane_id() {
    return rank_in_block() % warpSize;
}

inline unsigned lanes_below(unsigned lanes, unsigned lane) {
    return __builtin_popcountll(lanes & ((1ULL << lane) - 1));
}

// The set without its lowest `count` lanes.
inline unsigned drop_lanes(unsigned lanes, unsigned count) {
    for (; count != 0; --count) {
        lanes &= lanes - 1;
    }
    return lanes;
}

}  // namespace warpsim

namespace cooperative_groups {

class thread_group {
public:
    void sync(__WARPSIM_SITE) const {
        if (lanes_ == 0) {
            __syncthreads(site);
        } else {
            __syncwarp(lanes_, site);
        }
    }
    unsigned thread_rank() const {
        return lanes_ == 0 ? warpsim::rank_in_block()
                           : warpsim::lanes_below(lanes_, warpsim::lane_id());
    }
    unsigned num_threads() const {
        return lanes_ == 0 ? warpsim::block_size() : __builtin_popcount(lanes_);
    }
    unsigned size() const { return num_threads(); }

    // Not part of CUDA's interface. Zero stands for the whole block.
    unsigned lanes() const { return lanes_; }

protected:
    thread_group(unsigned members = 0) : lanes_(members) {}

private:
    unsigned lanes_;
};

// Shuffles and votes speak of ranks in the group, where the intrinsics speak of lanes.
class coalesced_group : public thread_group {
public:
    coalesced_group(unsigned members, unsigned group, unsigned groups)
        : thread_group(members), group_(group), groups_(groups) {}

    unsigned meta_group_rank() const { return group_; }
    unsigned meta_group_size() const { return groups_; }

    // Unlike __shfl_sync, this takes structs too.
    template <class T>
    T shfl(T value, unsigned rank, __WARPSIM_SITE) const {
        const int lane = __builtin_ctz(warpsim::drop_lanes(lanes(), rank % size()));
        warpsim::Word words[(sizeof(T) + 7) / 8] = {};
        __builtin_memcpy(words, &value, sizeof(T));
        for (warpsim::Word& word : words) {
            word = __shfl_sync(lanes(), word, lane, warpSize, site);
        }
        __builtin_memcpy(static_cast<void*>(&value), words, sizeof(T));
        return value;
    }

    template <class T>
    T shfl_down(T value, unsigned distance, __WARPSIM_SITE) const {
        const unsigned rank = thread_rank();
        return shfl(value, distance < size() - rank ? rank + distance : rank, site);
    }

    template <class T>
    T shfl_up(T value, unsigned distance, __WARPSIM_SITE) const {
        const unsigned rank = thread_rank();
        return shfl(value, distance <= rank ? rank - distance : rank, site);
    }

    int any(int vote, __WARPSIM_SITE) const { return __any_sync(lanes(), vote, site); }
    int all(int vote, __WARPSIM_SITE) const { return __all_sync(lanes(), vote, site); }
    unsigned ballot(int vote, __WARPSIM_SITE) const {
        return by_rank(__ballot_sync(lanes(), vote, site));
    }

    template <class T>
    unsigned match_any(T value, __WARPSIM_SITE) const {
        return by_rank(__match_any_sync(lanes(), value, site));
    }

    template <class T>
    unsigned match_all(T value, int& all_equal, __WARPSIM_SITE) const {
        return by_rank(__match_all_sync(lanes(), value, &all_equal, site));
    }

private:
    unsigned by_rank(unsigned by_lane) const {
        unsigned bits = 0;
        for (; by_lane != 0; by_lane &= by_lane - 1) {
            bits |= 1U << warpsim::lanes_below(lanes(), __builtin_ctz(by_lane));
        }
        return bits;
    }

    unsigned group_;
    unsigned groups_;
};

}  // namespace cooperative_groups

__WARPSIM_END_DEVICE
