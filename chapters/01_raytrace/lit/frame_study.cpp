// A frame of the window moves the spheres, builds, and draws at least one sample of every pixel.

#include <fmt/core.h>

#include <algorithm>

#include "chapters/01_raytrace/lit/problem.hpp"
#include "common/ladder/checker.hpp"
#include "common/ladder/timing.hpp"

namespace raytrace::lit {
namespace {

double milliseconds_of(const Run& run) {
    return on_simulator ? 0 : time_on_device(run).median_ms;
}

std::vector<Cell> row_for(int full_count, int divisor, std::uint64_t seed) {
    const int count = std::max(full_count / divisor / divisor, 20);
    const Shot shot{.size = divided(Shot{}.size, divisor), .seconds = moved_seconds};
    const GuardedAllocations guards;
    LitTrial trial(showpiece(count, seed), shot, showpiece_ring(count));
    trial.most_pairs = 1e9;
    const Entry rung = usable_entry(trial.entries(), "");
    require_right(trial, rung);

    const Run run = rung.prepare();
    const Run move = [&] { trial.move_to(shot.seconds); };
    const double whole = milliseconds_of([&] {
        move();
        run();
    });
    const double moving = milliseconds_of(move);
    trial.job.moved = false;
    const double drawing = milliseconds_of(run);
    trial.job.moved = true;
    trial.job.frame.tiles = 0;
    const double building = milliseconds_of(run);
    return {std::to_string(full_count), rung.name,
            device_time(moving),        device_time(building),
            device_time(drawing),       device_time(whole)};
}

}  // namespace

Study frame_study(std::uint64_t seed) {
    const auto measure = [seed](bool quick) -> std::vector<RecordedTable> {
        RecordedTable table{"lit-frame",
                            "One frame of the lit window: 1280x720 pixels, one sample each",
                            {"spheres", "rung", "move ms", "build ms", "draw ms", "frame ms"}};
        const int divisor = quick ? quick_divisor : 1;
        table.scaled = quick ? fmt::format("sides divided by {}: a quick run", divisor) : "";
        for (const int count : {10'000, 100'000, 1'000'000}) {
            table.rows.push_back(row_for(count, divisor, seed));
        }
        return {table};
    };
    return {"lit-frame", measure};
}

}  // namespace raytrace::lit
