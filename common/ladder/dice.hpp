#pragma once

#include <string>
#include <vector>

#include "common/base/random.hpp"

namespace warpbook {

// Draws the inputs of a sweep. For a quick run, every amount is kept small.
class Dice {
public:
    Dice(std::uint64_t seed, bool quick) : random_(seed), quick_(quick) {}

    // From low to high. A number from 10 to 100 is as likely as one from 100 to 1000.
    int amount(int low, int high);

    std::string one_of(const std::vector<std::string>& choices);

    // "WxH", with the area of 64x64 to 8192x8192. A lower limit keeps slow rungs and references
    // from holding up the benchmark.
    std::string size(double most_area);

private:
    Random random_;
    bool quick_;
};

}  // namespace warpbook
