#pragma once

// Names a place in memory as the source would: spheres[39], tile[4][8].

#include "findings.hpp"

namespace warpsim::trace {

// "reads tile[4][8] in shared memory"
std::string describe(const Region& region, const Use& use, Operation operation);
inline std::string describe(const Region& region, const Use& use) {
    return describe(region, use, use.access.operation);
}

// "39 elements", "5 rows of 8 elements"
std::string capacity(const Region& region, const Use& use);

// " reads "
const char* verb(Operation operation);

}  // namespace warpsim::trace
