#include "common/ladder/timing.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "common/cuda/buffer.hpp"
#include "common/cuda/device.hpp"
#include "common/cuda/stopwatch.hpp"
#include "common/ladder/ceiling.hpp"

namespace warpbook {

Timing time_on_device(const Run& run, double budget_ms) {
    constexpr std::size_t fewest_runs = 3;
    constexpr std::size_t most_runs = 100;
    constexpr double long_run_ms = 100;

    // Without this, an input that fits in L2 would be timed from the cache. We evict it by reading
    // other data: writing would leave dirty lines, whose write-back the timed kernel pays for.
    DeviceBuffer<char> other_data(on_simulator ? 0 : 3 * device().l2_bytes);
    DeviceBuffer<unsigned> unused_sum(1);
    other_data.fill_bytes(1);

    Stopwatch stopwatch;
    std::vector<double> samples;
    double spent_ms = 0;
    bool first = true;
    while (samples.size() < fewest_runs || (samples.size() < most_runs && spent_ms < budget_ms)) {
        add_up_words(other_data.data(), other_data.bytes(), unused_sum.data());
        stopwatch.start();
        run();
        const double ms = stopwatch.stop();

        // The first run may load code or wake the card, which only a long one does not notice.
        if (!std::exchange(first, false) || ms > long_run_ms) {
            samples.push_back(ms);
            spent_ms += ms;
        }
    }
    finish_launches("the timed run");
    return timing_of(samples);
}

Timing timing_of(std::vector<double> samples) {
    std::ranges::sort(samples);
    const std::size_t count = samples.size();
    const double median = samples[count / 2];
    const double middle_half = samples[count * 3 / 4] - samples[count / 4];
    return {median, median > 0 ? middle_half / median : 0, static_cast<int>(count)};
}

}  // namespace warpbook
