#include <algorithm>
#include <climits>
#include <cmath>
#include <numbers>
#include <numeric>

#include "chapters/02_heat/flow/device_plate.hpp"
#include "chapters/02_heat/flow/tiling.hpp"
#include "common/ladder/selection.hpp"
#include "tests/support/ladder.hpp"

using namespace heat;
using namespace heat::flow;
using namespace warpbook;

namespace {

// Every cell differs from its neighbours, so a wrong index cannot hide in a flat region.
Plate noisy_plate(Extent size, float share_of_sources) {
    Random random(size.area());
    Plate plate{size, std::vector<float>(size.area()), std::vector<float>(size.area())};
    for (std::size_t i = 0; i < size.area(); ++i) {
        plate.temperature[i] = random.uniform(0, 1);
        plate.sources[i] = random.uniform(0, 1) < share_of_sources ? random.uniform(-1, 2) : 0;
    }
    return plate;
}

// Calls inspect(temperatures) with each rung's answer. The CPU reference plays no part.
template <class Inspect>
void for_each_answer(const Plate& plate, Physics physics, int steps, Inspect inspect) {
    for (const Entry& rung : list_entries<Job>()) {
        INFO(rung.name);
        DevicePlate on_device(plate, physics, steps);
        Selection(entries_for(on_device.job), rung.name).run_and_wait();
        inspect(on_device.download().temperature);
    }
}

// Holds `resident` to the reference, with a tiling that it might not choose on this device.
void check_tiled(const Plate& plate, Physics physics, int steps, Tiling tiling) {
    INFO(to_string(plate.size) << ", " << steps << " steps, " << tiling.warps << " bands of "
                               << tiling.band_rows << " rows, depth " << tiling.depth);
    const GuardedAllocations guards;
    DevicePlate on_device(plate, physics, steps);
    run_tiled(on_device.job, tiling);
    CHECK((on_device.download().temperature == reference(plate, physics, steps)));
    CHECK(find_damaged_guard().empty());
}

double total(const std::vector<float>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0);
}

}  // namespace

TEST_CASE("every rung matches the reference at awkward sizes") {
    NEEDS_DEVICE();
    for (const Extent size : awkward_sizes()) {
        CHECK(check_every_rung([&] { return make_trial(default_plate(size, 1), {}, 13); }).empty());
        check_every_rung([&] { return make_trial(noisy_plate(size, 0.05f), {0.2f, 0.99f}, 3); });
    }
}

TEST_CASE("every rung takes any number of steps") {
    NEEDS_DEVICE();
    for (const int steps : {0, 1, 2, 5, 11, 12, 13, 16, 17, 18, 24, 37}) {
        check_every_rung([&] { return make_trial(noisy_plate({21, 19}, 0.1f), {}, steps); });
    }
}

TEST_CASE("multistep is right where its strips and pieces meet") {
    NEEDS_DEVICE();
    for (const int width : {2, 3, 4, 5, 11, 12, 13, 103, 104, 105, 116, 117, 208, 211}) {
        for (const int height : {1, 2, 11, 25}) {
            check_every_rung([&] { return make_trial(noisy_plate({width, height}, 0), {}, 12); },
                             "multistep");
        }
    }
    // A lone source must also reach the pieces that only overlap it.
    for (const int offset : {0, 1, 10, 11, 12}) {
        Plate plate = noisy_plate({220, 50}, 0);
        plate.sources[(24 + offset) * 220 + 104 + offset] = 1e9f;
        check_every_rung([&] { return make_trial(plate, {}, 14); }, "multistep");
    }
}

TEST_CASE("multistep is right in passes before the last, with and without sources") {
    NEEDS_DEVICE();
    // The middle strip is clear of the sides, and only its lower pieces hold the source.
    Plate plate = noisy_plate({223, 90}, 0);
    plate.sources[80 * 223 + 150] = 1e9f;
    for (const Physics physics : {Physics{}, Physics{0.2f, 0.99f}}) {
        for (const int steps : {24, 29}) {
            check_every_rung([&] { return make_trial(plate, physics, steps); }, "multistep");
        }
    }
}

TEST_CASE("resident is right where its tiles meet, whatever their shape") {
    NEEDS_DEVICE();
    int turn = 0;
    for (const Tiling tiling : {Tiling{4, 4, 4},
                                {4, 16, 8},
                                {10, 4, 12},
                                {10, 8, 4},
                                {14, 4, 3},
                                {14, 12, 4},
                                {10, 12, 32}}) {
        // The last tiles hold from one to four columns and rows, so the mirror reaches back.
        const int more = 1 + turn++ % 4;
        const Extent size{tiling.kept().width + more, tiling.kept().height + more};
        const Plate plate = noisy_plate(size, 0.05f);
        check_tiled(plate, {}, tiling.depth + 1 + turn % 3, tiling);
        check_tiled(plate, {0.2f, 0.99f}, tiling.depth, tiling);
    }
    // These tiles have neighbours on all sides, and are far more than the blocks.
    check_tiled(noisy_plate({363, 75}, 0.02f), {0.2f, 0.99f}, 19, {4, 4, 4});
}

TEST_CASE("resident takes a long job in several launches") {
    NEEDS_DEVICE();
    // One tile gets 1000 passes a launch. The rate is low, so that the plate is still changing.
    for (const int passes : {1001, 1002}) {
        check_tiled(noisy_plate({9, 5}, 0.1f), {0.001f, 1}, passes, {4, 4, 1});
    }
}

TEST_CASE("resident follows a window's changes to the number of steps") {
    NEEDS_DEVICE();
    const GuardedAllocations guards;
    const Plate plate = noisy_plate({130, 70}, 0.02f);
    DevicePlate on_device(plate, {}, 0);
    const Selection selection(entries_for(on_device.job), "resident");
    for (const int steps : {1, 40, 0, 2}) {
        on_device.job.steps = steps;
        selection.run_and_wait();
    }
    CHECK((on_device.download().temperature == reference(plate, {}, 43)));
    CHECK(find_damaged_guard().empty());
}

TEST_CASE("tiles reach only their neighbours, and suit the plate and the card") {
    for (const int steps : {1, 3, 4, 5, 31, 33, INT_MAX}) {
        for (const Tiling tiling : tilings_for(steps)) {
            const Extent kept = tiling.kept();
            CHECK((tiling.depth <= steps && tiling.depth <= kept.height &&
                   tiling.margin() <= kept.width));
        }
    }
    const auto rows = [](Extent size, int multiprocessors) {
        const Tiling tiling = best_tiling(size, 500, multiprocessors);
        return tiling.warps * tiling.band_rows;
    };
    CHECK(rows({600, 500}, 100) < rows({1400, 800}, 100));
    CHECK(rows({600, 500}, 100) < rows({600, 500}, 30));
    CHECK(best_tiling({600, 500}, 7, 100).passes(7) == 1);
}

TEST_CASE("a lower rung claims only the jobs that suit it") {
    NEEDS_DEVICE();
    const auto claims = [](Extent size, int steps) {
        std::string names;
        for (const Rung<Job>& rung : ladder<Job>()) {
            const Job job{.size = size, .steps = steps, .physics = {}};
            names += rung.best_for != nullptr && rung.best_for(job) ? rung.name : "";
        }
        return names;
    };
    const int tall = 500 * device().multiprocessors;
    CHECK(claims({2000, tall}, 500) == "multistep");
    CHECK(claims({2000, tall}, 2).empty());
    CHECK(claims({2000, tall}, 0).empty());
    CHECK(claims({100, 100}, 500).empty());
    CHECK(claims({5, tall}, 1) == "shared");
    CHECK(claims({5, 5}, 1) == "shared");
    CHECK(claims({5, 5}, 2).empty());
}

TEST_CASE("a plate can be taller than a grid of blocks") {
    NEEDS_DEVICE();
    const auto make = [](int height, int steps) {
        return [=] { return make_trial(noisy_plate({1, height}, 0.01f), {}, steps); };
    };
    if (on_simulator) {
        check_every_rung(make(65536 * 8 + 3, 1), "fused");
        check_every_rung(make(65536 + 3, 17), "global");
    } else {
        for (const int steps : {1, 17, 1030}) {
            CHECK(check_every_rung(make(65536 * 8 + 3, steps)) ==
                  std::vector<std::string>{"texture2d"});
        }
    }
}

TEST_CASE("one step of a single source is as worked by hand") {
    NEEDS_DEVICE();
    const Plate plate{{3, 2}, {8, 0, 0, 0, 0, 0}, {1, 0, 0, 0, 0, 4}};
    // The source is pinned before the step and not after it; then half of all heat is lost.
    for_each_answer(plate, {0.25f, 0.5f}, 1, [](const std::vector<float>& answer) {
        CHECK(answer == std::vector<float>{2, 1, 0.5f, 1, 0.5f, 1});
    });
}

TEST_CASE("without sources heat is conserved, and no new extreme appears") {
    NEEDS_DEVICE();
    const Plate plate = noisy_plate({61, 47}, 0);
    const auto range = std::minmax_element(plate.temperature.begin(), plate.temperature.end());
    for_each_answer(plate, {}, 50, [&](const std::vector<float>& answer) {
        CHECK(total(answer) == Approx(total(plate.temperature)).epsilon(1e-6));
        CHECK(*std::ranges::min_element(answer) > *range.first);
        CHECK(*std::ranges::max_element(answer) < *range.second);
    });
}

TEST_CASE("a cosine mode decays at its analytic rate") {
    NEEDS_DEVICE();
    constexpr Extent size{120, 40};
    constexpr Physics physics{0.2f, 0.999f};
    constexpr int steps = 50;
    constexpr double across = 5 * std::numbers::pi / size.width;
    constexpr double down = 2 * std::numbers::pi / size.height;
    Plate plate{size, std::vector<float>(size.area()), {}};
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            plate.temperature.push_back(std::cos(across * (x + 0.5)) * std::cos(down * (y + 0.5)));
        }
    }
    const double a_step =
        physics.retain * (1 - physics.rate * (4 - 2 * std::cos(across) - 2 * std::cos(down)));
    for_each_answer(plate, physics, steps, [&](const std::vector<float>& answer) {
        int wrong = 0;
        for (std::size_t i = 0; i < answer.size(); ++i) {
            wrong += !(std::abs(answer[i] - plate.temperature[i] * std::pow(a_step, steps)) < 1e-5);
        }
        CHECK(wrong == 0);
    });
}

TEST_CASE("the default plate has sources over about a tenth of its area") {
    const Plate plate = default_plate({640, 480}, 7);
    const auto free = std::ranges::count(plate.sources, 0.0f);
    CHECK(1 - static_cast<double>(free) / plate.size.area() == Approx(0.1).margin(0.01));
    CHECK(plate.sources == default_plate({640, 480}, 7).sources);
    CHECK(plate.sources != default_plate({640, 480}, 8).sources);
}

TEST_CASE("the brush paints and erases a stroke, and stays on the plate") {
    NEEDS_DEVICE();
    const GuardedAllocations guards;
    DevicePlate plate(noisy_plate({40, 20}, 0), {}, 1);
    plate.paint({-50, 10}, {90, 10}, 2, 0.5f);
    CHECK(total(plate.download().sources) == 4 * 40 * 0.5);
    plate.paint({20, -5}, {20, 500}, 5, 0);
    CHECK(total(plate.download().sources) == 4 * 30 * 0.5);
    plate.paint({-50, -50}, {-40, -40}, 3, 1);
    finish_launches("the brush");
    CHECK(find_damaged_guard().empty());
}
