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

template <class T, class Operator = plus<T>>
T inclusive_scan(const coalesced_group& group, T value, Operator combine = {}, __WARPSIM_SITE) {
    for (unsigned distance = 1; distance < group.size(); distance *= 2) {
        const T before = group.shfl_up(value, distance, site);
        if (distance <= group.thread_rank()) {
            value = combine(before, value);
        }
    }
    return value;
}

template <class T, class Operator = plus<T>>
T exclusive_scan(const coalesced_group& group, T value, Operator combine = {}, __WARPSIM_SITE) {
    const T before = group.shfl_up(inclusive_scan(group, value, combine, site), 1, site);
    return group.thread_rank() == 0 ? T{} : before;
}

template <class T, class Operator>
T reduce(const coalesced_group& group, T value, Operator combine, __WARPSIM_SITE) {
    return group.shfl(inclusive_scan(group, value, combine, site), group.size() - 1, site);
}

}  // namespace cooperative_groups

__WARPSIM_END_DEVICE
