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

int rows_of(const RowsJob& job) {
    return job.rows;
}

void solve_bands(RowsJob& job, const Solve<RowsJob>& solve) {
    for_each_band(job.rows, [&](int first, int count) { solve_parts(job, first, count, solve); });
}

void note_rows(RowsJob& job) {
    job.launches->push_back(job.rows);
}

const AddRung<RowsJob> rung({.name = "rows", .run = note_rows});
const AddRung<RowsJob> tall_rung({.name = "tall", .run = note_rows, .any_height = true});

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

TEST_CASE("a rung that is prepared again keeps the pace that it has learnt") {
    NEEDS_DEVICE();
    setenv("WARPBOOK_WATCHDOG", "on", 1);
    std::vector<int> launches;
    RowsJob job{100, &launches};
    Selection selection(entries_for(job), "rows");
    selection.run();
    launches.clear();
    selection.prepare_again();
    selection.run();
    unsetenv("WARPBOOK_WATCHDOG");
    CHECK(launches.front() > 1);
}

TEST_CASE("a job that is taller than a grid reaches a rung in bands") {
    NEEDS_DEVICE();
    const auto launches_of = [](int rows, int place) {
        std::vector<int> launches;
        RowsJob job{rows, &launches};
        setenv("WARPBOOK_WATCHDOG", "off", 1);
        entries_for(job)[place].prepare()();
        unsetenv("WARPBOOK_WATCHDOG");
        return launches;
    };
    CHECK(launches_of(65535, 0) == std::vector{65535});
    CHECK(launches_of(65539, 0) == std::vector{32768, 32768, 3});
    CHECK(launches_of(65539, 1) == std::vector{65539});
}

TEST_CASE("a job that has proved short takes one launch") {
    NEEDS_DEVICE();
    Pace pace;
    pace.run({5000, 1 << 20}, [](int /*first*/, int count) { return 0.001 * count; });
    CHECK(pace.fits(5000));
}
