#include "progress.hpp"

#include <unistd.h>

#include <cinttypes>
#include <cstdio>
#include <warpsim/primitives.hpp>

namespace warpsim::trace {
namespace {

constexpr long long second = 1'000'000'000;
constexpr size_t bar_width = 20;

}  // namespace

Progress::Progress()
    : enabled_(isatty(STDERR_FILENO) != 0), next_time_(__warpsim_clock() + second) {}

void Progress::show(const std::string& kernel, std::uint64_t launch, bool is_counting,
                    std::uint64_t blocks_done, std::uint64_t blocks) {
    if (!enabled_ || __warpsim_clock() < next_time_) {
        return;
    }
    const std::string bar((blocks_done + (is_counting ? blocks : 0)) * bar_width / (2 * blocks),
                          '#');
    std::fprintf(stderr,
                 "\r\033[K[%-20s] launch %" PRIu64 ", %.20s: %s block %" PRIu64 " of %" PRIu64 "\r",
                 bar.c_str(), launch, kernel.c_str(), is_counting ? "counting" : "checking",
                 blocks_done + 1, blocks);
    visible_ = true;
    next_time_ = __warpsim_clock() + second / 10;
}

void Progress::hide() {
    if (visible_) {
        std::fputs("\033[K", stderr);
        visible_ = false;
    }
}

}  // namespace warpsim::trace
