#include "common/io/progress.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

#include "common/base/system.hpp"

namespace warpbook {
namespace {

constexpr double seconds_before_bar = 0.5;
constexpr double seconds_between_bars = 0.1;
constexpr double seconds_between_lines = 10;
constexpr const char* erase_to_line_end = "\x1b[K";

int terminal_columns() {
    winsize window{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 1 ? window.ws_col : 80;
}

std::string duration_text(double seconds) {
    const auto whole = static_cast<long long>(std::ceil(std::min(seconds, 1e12)));
    if (whole < 60) return fmt::format("{} s", whole);
    if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
    return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

}  // namespace

std::string progress_line(const std::string& label, double fraction, double elapsed_seconds,
                          int columns) {
    fraction = std::clamp(fraction, 0.0, 1.0);
    std::string figures = fmt::format("{:3}%", static_cast<int>(fraction * 100));
    if (fraction > 0 && fraction < 1) {
        figures += ", " + duration_text(elapsed_seconds * (1 - fraction) / fraction) + " left";
    }
    // Room for the longest figures, so that the bar keeps its length as they change.
    constexpr int reserved = 26;
    const int length = std::min(30, columns - static_cast<int>(label.size()) - reserved);
    std::string bar;
    if (length >= 5) {
        const int filled = static_cast<int>(fraction * length);
        bar = fmt::format("[{:-<{}}] ", std::string(filled, '#'), length);
    }
    const std::string line = label + " " + bar + figures;
    return line.substr(0, columns > 0 ? columns : line.size());
}

Progress::Progress(std::string label, std::uint64_t total)
    : label_(std::move(label)),
      total_(total),
      terminal_(isatty(STDERR_FILENO) && variable("TERM") != "dumb"),
      start_(wall_seconds()),
      next_draw_(terminal_ ? seconds_before_bar : seconds_between_lines) {}

Progress::~Progress() {
    if (drawn_ && terminal_) std::fprintf(stderr, "\r%s", erase_to_line_end);
}

void Progress::advance(std::uint64_t done_so_far) {
    const double elapsed = wall_seconds() - start_;
    if (elapsed < next_draw_) return;
    next_draw_ = elapsed + (terminal_ ? seconds_between_bars : seconds_between_lines);
    drawn_ = true;
    const double fraction = total_ == 0 ? 1 : static_cast<double>(done_so_far) / total_;
    if (terminal_) {
        // The last column stays free: a line that wraps cannot be drawn over.
        const std::string line = progress_line(label_, fraction, elapsed, terminal_columns() - 1);
        std::fprintf(stderr, "\r%s%s", line.c_str(), erase_to_line_end);
    } else {
        std::fprintf(stderr, "%s\n", progress_line(label_, fraction, elapsed, 0).c_str());
    }
}

}  // namespace warpbook
