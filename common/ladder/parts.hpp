#pragma once

#include <cstddef>
#include <functional>

// On a card with a watchdog (see has_watchdog), a job that would take too long in one launch is
// solved in parts. Rungs know nothing of this. A problem whose launches can be long declares two
// functions beside its Job:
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
