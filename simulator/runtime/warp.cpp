#include "warp.hpp"

#include <algorithm>
#include <cstdio>

namespace warpsim {
namespace {

long long combine(WarpOp op, long long a, long long b) {
    switch (op) {
        case WarpOp::add:
            return a + b;
        case WarpOp::min:
            return std::min(a, b);
        case WarpOp::max:
            return std::max(a, b);
        case WarpOp::bit_and:
            return a & b;
        case WarpOp::bit_or:
            return a | b;
        default:
            return a ^ b;
    }
}

Word lanes_holding(const Warp& warp, unsigned members, Word value) {
    Word lanes = 0;
    for_each_lane(members, [&](unsigned lane) {
        lanes |= Word{warp.requests[lane]->value == value} << lane;
    });
    return lanes;
}

// The result of an operation that gives every lane the same.
Word common_result(const Warp& warp, WarpOp op, unsigned members) {
    if (op == WarpOp::ballot) {
        return lanes_holding(warp, members, 1);
    }
    Word total = warp.requests[lowest_lane(members)]->value;
    for_each_lane(members & (members - 1),
                  [&](unsigned lane) { total = combine(op, total, warp.requests[lane]->value); });
    return total;
}

std::string spell(Site site) {
    return site.file + (":" + std::to_string(site.line));
}

}  // namespace

unsigned source_lane(const WarpCall& request, int lane) {
    const int within = (request.width - 1) & 31;
    const int first = lane & ~within;
    const int last = first | within;
    const int operand = request.operand & 31;
    switch (request.op) {
        case WarpOp::shuffle_up:
            return lane - operand >= first ? lane - operand : lane;
        case WarpOp::shuffle_down:
            return lane + operand <= last ? lane + operand : lane;
        case WarpOp::shuffle_xor:
            return (lane ^ operand) <= last ? lane ^ operand : lane;
        default:
            return first | (operand & within);
    }
}

std::string why_barriers_differ(Site elsewhere) {
    return "divergent barrier: this thread waits here while others of its block wait at " +
           spell(elsewhere) + "; all must reach the same __syncthreads()";
}

Warp::Deadlock Warp::deadlock(Site barrier) const {
    const WarpCall& request = *requests[lowest_lane(waiting)];
    const unsigned partners = request.mask & alive;
    // One partner that went elsewhere: to the barrier, or else to another warp operation.
    unsigned absent = partners & ~waiting;
    const bool at_barrier = absent != 0;
    for (unsigned rest = partners; absent == 0 && rest != 0; rest &= rest - 1) {
        const WarpCall& other = *requests[lowest_lane(rest)];
        if (other.op != request.op || (other.mask & alive) != partners) {
            absent = rest;
        }
    }
    const Site elsewhere = at_barrier ? barrier : requests[lowest_lane(absent)]->site;
    char reason[200];
    std::snprintf(reason, sizeof reason,
                  "this warp operation can never finish: its mask 0x%08x names lane %u, which "
                  "waits at %s at ",
                  request.mask, lowest_lane(absent),
                  at_barrier ? "the barrier" : "another operation, or with another mask,");
    return {reason + spell(elsewhere), elsewhere};
}

void Warp::complete(WarpOp op, unsigned members) {
    if (op <= WarpOp::shuffle_xor) {
        // Reading a lane that takes no part is undefined on a GPU. An H100 gives 0.
        for_each_lane(members, [&](unsigned lane) {
            const unsigned source = source_lane(*requests[lane], lane);
            requests[lane]->result = (members >> source & 1) != 0 ? requests[source]->value : 0;
        });
    } else if (op != WarpOp::sync) {
        const Word common = op == WarpOp::active_mask ? members : common_result(*this, op, members);
        for_each_lane(members, [&](unsigned lane) {
            WarpCall& request = *requests[lane];
            request.result =
                op == WarpOp::match ? lanes_holding(*this, members, request.value) : common;
        });
    }
    waiting &= ~members;
    ready |= members;
}

void Warp::try_to_complete(unsigned lane) {
    const WarpOp op = requests[lane]->op;
    const unsigned members = requests[lane]->mask & alive;
    if ((members & ~waiting) != 0 || op == WarpOp::active_mask) {
        return;
    }
    bool agreed = true;
    for_each_lane(members, [&](unsigned other) {
        agreed &= requests[other]->op == op && (requests[other]->mask & alive) == members;
    });
    if (agreed) {
        complete(op, members);
    }
}

bool Warp::unblock() {
    for_each_lane(waiting, [&](unsigned lane) {
        if ((waiting >> lane & 1) != 0) {
            try_to_complete(lane);
        }
    });
    if (ready != 0) {
        return true;
    }
    // The earliest __activemask goes first, so that its lanes can catch up with those further on.
    unsigned group = 0;
    int earliest = 0;
    for_each_lane(waiting, [&](unsigned lane) {
        const WarpCall& request = *requests[lane];
        if (request.op != WarpOp::active_mask) {
            return;
        }
        if (group == 0 || request.site.line < earliest) {
            group = 0;
            earliest = request.site.line;
        }
        group |= request.site.line == earliest ? 1U << lane : 0;
    });
    if (group != 0) {
        complete(WarpOp::active_mask, group);
    }
    return group != 0;
}

}  // namespace warpsim
