#include "common/ladder/dice.hpp"

#include <algorithm>
#include <cmath>

#include "common/base/text.hpp"

namespace warpbook {

int Dice::amount(int low, int high) {
    const int most = quick_ ? std::min(high, low + 8) : high;
    return static_cast<int>(low * std::pow((most + 1.0) / low, random_.uniform(0, 1)));
}

std::string Dice::one_of(const std::vector<std::string>& choices) {
    return choices[random_.integer(0, static_cast<int>(choices.size()) - 1)];
}

std::string Dice::size(double most_area) {
    // Most real inputs are not far from square, and many have sides that are multiples of 16,
    // which some kernels take a faster path for.
    const double area = amount(64 * 64, static_cast<int>(std::min(most_area, 8192.0 * 8192)));
    const double width = std::sqrt(area) * std::exp2(random_.uniform(-2, 2));
    const int unit = random_.integer(0, 1) == 0 ? 1 : 16;
    const auto side = [unit](double length) {
        return std::clamp(static_cast<int>(length) / unit * unit, 16, 16384);
    };
    return to_string({side(width), side(area / width)});
}

}  // namespace warpbook
