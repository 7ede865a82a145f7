#include <algorithm>
#include <cstdlib>

#include "tests/support/ladder.hpp"

using namespace warpbook;

namespace {

// Its rung only writes down how many rows each launch was given.
struct RowsJob {
    int rows = 0;
    std::vector<int>* launches = nullptr;
};

Parts parts_of(const RowsJob& job) {
    return {job.rows, 1 << 20};
}

void solve_parts(const RowsJob& job, int /*first*/, int count, const Solve<RowsJob>& solve) {
    RowsJob part{count, job.launches};
    solve(part);
}

const AddRung<RowsJob> rung({.name = "rows",
                             .run = [](RowsJob& job) { job.launches->push_back(job.rows); }});

}  // namespace

TEST_CASE("a slow job is cut into short launches that cover it once") {
    NEEDS_DEVICE();
    // A part takes a millisecond at first, and five times as long in the second half.
    const auto cost = [](int first, int count) {
        return count + 4.0 * std::clamp(first + count - 2500, 0, count);
    };
    Pace pace;
    int next = 0;
    int launches = 0;
    pace.run({5000, 1 << 20}, [&](int first, int count) {
        CHECK(first == next);
        CHECK(cost(first, count) <= 5 * Pace::aim_milliseconds);
        next += count;
        ++launches;
        return cost(first, count);
    });
    CHECK(next == 5000);
    CHECK(launches < 1.1 * cost(0, 5000) / Pace::aim_milliseconds);
    CHECK_FALSE(pace.fits(5000));
}

TEST_CASE("only a card with a watchdog starts a job in parts") {
    NEEDS_DEVICE();
    for (const char* setting : {"off", "on"}) {
        setenv("WARPBOOK_WATCHDOG", setting, 1);
        std::vector<int> launches;
        RowsJob job{100, &launches};
        entries_for(job)[0].prepare()();
        unsetenv("WARPBOOK_WATCHDOG");
        CHECK(launches.front() == (setting == std::string("on") ? 1 : 100));
    }
}

TEST_CASE("a job that has proved short takes one launch") {
    NEEDS_DEVICE();
    Pace pace;
    pace.run({5000, 1 << 20}, [](int /*first*/, int count) { return 0.001 * count; });
    CHECK(pace.fits(5000));
}
