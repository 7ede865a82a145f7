#pragma once

#include <cstddef>
#include <functional>

// There are two reasons to cut a job into smaller ones, and rungs need know of neither.
//
// A grid is at most 65,535 blocks high, so a job with more rows is solved in bands. A problem whose
// rungs use blockIdx.y declares two functions beside its Job. The second makes a job of each band,
// and hands it to solve():
//
//     int rows_of(const Job& job);
//     void solve_bands(Job& job, const Solve<Job>& solve);
//
// On a card with a watchdog (see has_watchdog), a job that would take too long in one launch is
// solved in parts. A problem whose launches can be long declares two more:
//
//     Parts parts_of(const Job& job);
//     void solve_parts(const Job& job, int first, int count, const Solve<Job>& solve);
//
// The second makes a smaller job of `count` parts, and hands it to solve().

namespace warpbook {

struct Parts {
    int count = 0;
    std::size_t elements_each = 0;  // the pixels or cells of a part
};

// Runs the chosen rung on a job, and waits for it.
template <class Job>
using Solve = std::function<void(Job&)>;

inline constexpr int tallest_grid = 65535;

// Calls use(first, count) for each band. A band may take thousands of rows more as a margin.
template <class Use>
void for_each_band(int rows, Use use) {
    constexpr int band_rows = 32768;
    for (int first = 0; first < rows; first += band_rows) {
        use(first, rows - first < band_rows ? rows - first : band_rows);
    }
}

// Learns how many parts fit into one short launch, by starting with a few and timing them.
class Pace {
public:
    // A tenth of a second is far from the watchdog's limit, which matters because some parts
    // of a picture cost ten times as much as others.
    static constexpr double aim_milliseconds = 100;

    // Whether so many parts are known to fit into one launch.
    [[nodiscard]] bool fits(int count) const { return count <= most_; }

    // Covers the parts with calls of solve(first, count), which returns its milliseconds.
    void run(Parts parts, const std::function<double(int, int)>& solve);

private:
    double most_ = 0;
};

}  // namespace warpbook
