#include "common/ladder/parts.hpp"

#include <algorithm>
#include <cmath>

#include "common/cuda/device.hpp"

namespace warpbook {

void Pace::run(Parts parts, const std::function<double(int, int)>& solve) {
    // Fewer elements would leave some of the card idle, and take no less time.
    const double fewest = std::ceil(512.0 * device().multiprocessors / parts.elements_each);
    for (int first = 0; first < parts.count;) {
        most_ = std::max(most_, fewest);
        const int count = static_cast<int>(std::min<double>(most_, parts.count - first));
        const double fitting = count * aim_milliseconds / std::max(solve(first, count), 1e-3);
        // One fast launch may have been lucky in its parts, so the size grows by steps.
        most_ = fitting < count ? fitting : std::clamp(fitting, most_, 4 * most_);
        first += count;
    }
}

}  // namespace warpbook
