#include <numeric>

#include "chapters/04_banks/constant/problem.hpp"
#include "chapters/04_banks/stride/problem.hpp"
#include "tests/support/ladder.hpp"
#include "tools/shared/results.hpp"

using namespace banks;
using warpbook::on_simulator;

TEST_CASE("the microbenchmarks' kernels read what the rule is told that they read") {
    NEEDS_DEVICE();
    for (const probe::Plan* plan : {&stride::plan, &constant::plan}) {
        CHECK(check_every_rung([&] { return probe::make_trial(*plan, 1); }).empty());
    }
}

TEST_CASE("a stride of 4-byte elements costs its common factor with 32") {
    for (const int stride : stride::plan.settings) {
        CHECK(stride::plan.predict("4-byte", stride) == (stride == 0 ? 1 : std::gcd(stride, 32)));
    }
}

// A test would share the card with the others, so the timing itself is left to the benchmark.
TEST_CASE("the recorded costs agree with the predicted ones") {
    const auto results = warpbook::read_results(WARPBOOK_SOURCE_DIR "/docs/results/h100.json");
    int compared = 0;
    for (const warpbook::RecordedTable& table : results.tables) {
        if (table.name != "banks-stride" && table.name != "banks-constant") {
            continue;
        }
        // A setting, and then for each rung its prediction and its measurement.
        for (const std::vector<warpbook::Cell>& row : table.rows) {
            for (std::size_t i = 1; i + 1 < row.size(); i += 2, ++compared) {
                INFO(table.columns[i] << " at " << row[0].shown());
                CHECK(row[i + 1].number.value_or(-1) ==
                      Approx(row[i].number.value_or(0)).epsilon(0.15));
            }
        }
    }
    CHECK(compared > 100);
}

TEST_CASE("a microbenchmark reports measurements only from a GPU") {
    NEEDS_DEVICE();
    const ScratchFolder folder;
    const Finished run = succeeded(run_chapter_program(
        "banks", {"--variant", "8-byte", "--bench", "--output", folder.file("a.csv")}));
    CHECK_THAT(run.out, mentions(on_simulator ? "Predictions only" : "Measured on"));
    const std::string table = read_whole_file(folder.file("a.csv"));
    CHECK_THAT(table, mentions("stride,8-byte predicted"));
    CHECK_THAT(table, mentions("\n16,32"));
    CHECK((table.find("measured") == std::string::npos) == on_simulator);
}

TEST_CASE("a microbenchmark writes its chart and its numbers") {
    NEEDS_DEVICE();
    const ScratchFolder folder;
    for (const auto& [name, words] : {std::pair{"a.png", "PNG"}, {"a.npy", "(2, 32, 3"}}) {
        const std::string path = folder.file(name);
        CHECK(run_chapter_program("banks", {"--problem", "constant", "--output", path}).status ==
              0);
        CHECK_THAT(read_whole_file(path).substr(0, 128), mentions(words));
    }
}

TEST_CASE("a microbenchmark refuses options that would do nothing") {
    check_refused("banks", {"--size", "8x8", "--check"}, "--size goes with");
    check_refused("banks", {"--bench", "--case", "large"}, "there is no case");
}
