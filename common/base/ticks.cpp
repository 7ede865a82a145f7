#include "common/base/ticks.hpp"

#include <algorithm>
#include <cmath>

namespace warpbook {

std::vector<double> tick_values(double from, double to, int gaps) {
    const double range = std::abs(to - from);
    if (!std::isnormal(range / gaps)) return {from};
    // The smallest of 1, 2, 5 or 10 times a power of ten that makes few enough gaps.
    const double power = std::pow(10, std::floor(std::log10(range / gaps)));
    const double least = range / gaps / power * 0.999;
    const double step = power * (least <= 1 ? 1 : least <= 2 ? 2 : least <= 5 ? 5 : 10);
    const long long first = std::llround(std::ceil(std::min(from, to) / step - 1e-3));
    const long long last = std::llround(std::floor(std::max(from, to) / step + 1e-3));
    std::vector<double> values;
    for (long long i = first; i <= last; ++i) {
        values.push_back(i * step);
    }
    return values;
}

}  // namespace warpbook
