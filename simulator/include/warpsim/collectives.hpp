#pragma once

// Reductions and scans over a tile or a coalesced group.

#include <cooperative_groups.h>

__WARPSIM_BEGIN_DEVICE

namespace cooperative_groups {

#define __WARPSIM_OPERATOR(name, result) \
    template <class T>                   \
    struct name {                        \
        T operator()(T a, T b) const {   \
            return result;               \
        }                                \
    };
__WARPSIM_OPERATOR(plus, a + b)
__WARPSIM_OPERATOR(less, b < a ? b : a)
__WARPSIM_OPERATOR(greater, a < b ? b : a)
__WARPSIM_OPERATOR(bit_and, a& b)
__WARPSIM_OPERATOR(bit_or, a | b)
__WARPSIM_OPERATOR(bit_xor, a ^ b)
#undef __WARPSIM_OPERATOR

template <class Group, class T, class Operator = plus<T>>
T inclusive_scan(const Group& group, T value, Operator combine = {}, __WARPSIM_SITE) {
    const unsigned rank = group.thread_rank();
    for (unsigned distance = 1; distance < group.size(); distance *= 2) {
        const T before = group.shfl(value, distance <= rank ? rank - distance : rank, site);
        if (distance <= rank) {
            value = combine(before, value);
        }
    }
    return value;
}

template <class Group, class T, class Operator = plus<T>>
T exclusive_scan(const Group& group, T value, Operator combine = {}, __WARPSIM_SITE) {
    const unsigned rank = group.thread_rank();
    const T before =
        group.shfl(inclusive_scan(group, value, combine, site), rank == 0 ? 0 : rank - 1, site);
    return rank == 0 ? T{} : before;
}

// The order of the steps is a card's, since a sum of floats depends on it: a tile pairs its lanes
// from the furthest apart to the nearest, and then its warps likewise.
template <class Group, class T, class Operator>
T reduce(const Group& group, T value, Operator combine, __WARPSIM_SITE) {
    const unsigned size = group.size();
    if (std::is_same_v<Group, coalesced_group> && size != 32) {
        return group.shfl(inclusive_scan(group, value, combine, site), size - 1, site);
    }
    for (unsigned bit = (size < 32 ? size : 32) / 2; bit > 0; bit /= 2) {
        value = combine(value, group.shfl(value, group.thread_rank() ^ bit, site));
    }
    for (unsigned bit = size / 2; bit >= 32; bit /= 2) {
        value = combine(value, group.shfl(value, group.thread_rank() ^ bit, site));
    }
    return value;
}

}  // namespace cooperative_groups

__WARPSIM_END_DEVICE
