#pragma once

// The memory instructions that a card would run for the loads and stores of optimised IR. NVIDIA's
// compiler does two things after that stage: it cuts an access into pieces as wide as its address
// is known to be aligned, and it joins neighbouring pieces into one of up to 16 bytes.

#include "module.hpp"

namespace warpsim::ir {

struct Piece {
    int offset;  // From the address that the IR's instruction uses.
    int bytes;
};

// For each pointer operand of a load, a store, a copy or a fill. An access that was joined to
// another has an empty list. One whose size is large or unknown has no entry.
using RequestPlan = std::map<const Value*, std::vector<Piece>>;

RequestPlan plan_requests(const Module& module, const Function& function);

}  // namespace warpsim::ir
