#include "tests/support/ladder.hpp"

#include <map>

#include "common/base/table.hpp"
#include "common/cuda/buffer.hpp"
#include "common/ladder/ceiling.hpp"
#include "common/ladder/selection.hpp"
#include "tests/ladder/flawed_ladder.hpp"
#include "tools/ladder/bench_case.hpp"
#include "tools/shared/bench_report.hpp"

using namespace warpbook;
using Status = Verdict::Status;

TEST_CASE("the checker passes a right kernel and names what is wrong with the others") {
    NEEDS_DEVICE();
    std::map<std::string, Verdict> verdicts;
    for (const Verdict& verdict : check_ladder(make_flawed_trial)) {
        verdicts[verdict.name] = verdict;
    }
    CHECK(verdicts.at("right").status == Status::passed);
    CHECK(verdicts.at("top").status == (on_simulator ? Status::skipped : Status::passed));
    CHECK(verdicts.at("fussy").status == Status::skipped);

    const std::map<std::string, std::string> faults{
        {"lazy", "561 of 561 values differ"},  // it runs straight after the right one
        {"off", "at column 5, row 2: got 78.001, expected 78 (1 of 561"},
        {"nan", "nan"},
        {"short", "at column 2, row 30"},
        {"overrun", "wrote past the end of a 2244-byte buffer"},
        {"underrun", "wrote 4 bytes before the start"}};
    for (const auto& [name, reason] : faults) {
        CHECK(verdicts.at(name).status == Status::failed);
        CHECK_THAT(verdicts.at(name).reason, mentions(reason));
    }
}

TEST_CASE("the benchmark times only what it has verified") {
    NEEDS_DEVICE();
    const CaseResult result = bench_case({"doubling", [](int) { return make_flawed_trial(); }});
    CHECK(result.any_wrong());
    for (const ResultRow& row : result.rows) {
        CHECK((row.runs >= 3) == row.verified);
    }
    REQUIRE(result.baseline() != nullptr);
    REQUIRE(result.ceiling() != nullptr);
    CHECK(result.baseline()->variant == "right");
    CHECK_THAT(bench_table(result), mentions("WRONG") && mentions("copy (ceiling)"));

    const CaseResult one =
        bench_case({"doubling", [](int) { return make_flawed_trial(); }}, "right");
    CHECK(one.rows.size() == 2);
    CHECK_FALSE(one.any_wrong());
}

TEST_CASE("a case that runs out of device memory is tried again smaller") {
    NEEDS_DEVICE();
    const Case greedy = scalable_case("greedy", 0, [](int divisor) {
        const DeviceBuffer<char> more(divisor < 4 ? std::size_t{1} << 50 : 1);
        return make_flawed_trial();
    });
    CHECK_THAT(bench_case(greedy, "right").scaled, mentions("divided by 4: the device ran out"));
}

TEST_CASE("a ceiling is verified only once it has moved every byte") {
    NEEDS_DEVICE();
    for (const Entry& ceiling : {copy_ceiling(100001), read_ceiling(100001), write_ceiling(1)}) {
        ceiling.prepare();
        CHECK_FALSE(ceiling.verify().empty());
        ceiling.prepare()();
        CHECK(ceiling.verify().empty());
    }
}

TEST_CASE("the default rung is the best that takes the job") {
    NEEDS_DEVICE();
    const auto trial = make_flawed_trial();
    const std::string best = on_simulator ? "right" : "top";
    CHECK(Selection(trial->entries(), "").current().name == best);
    Selection kept(trial->entries(), "lazy");
    std::vector<Entry> harder = trial->entries();
    std::ranges::find(harder, "lazy", &Entry::name)->refusal = "too hard";
    kept.switch_to(harder);
    CHECK(kept.current().name == best);
    kept.switch_to(trial->entries());
    CHECK(kept.current().name == "lazy");
    CHECK_THROWS_WITH(Selection(trial->entries(), "fussy"), mentions("it is fussy"));
    CHECK_THROWS_WITH(Selection(trial->entries(), "warp"), mentions("right, lazy, off"));
}

TEST_CASE("a full card says how much was needed and how much is free") {
    NEEDS_DEVICE();
    CHECK_THROWS_WITH(DeviceBuffer<char>(std::size_t{1} << 50),
                      mentions("1.00 PiB needed") && mentions("free"));
    CHECK_NOTHROW(finish_launches("nobody"));
}

TEST_CASE("device errors come with advice") {
    CHECK_THAT(explain(cudaErrorNoKernelImageForDevice), mentions("CMAKE_CUDA_ARCHITECTURES"));
    CHECK_THAT(explain(cudaErrorLaunchTimeout), mentions("desktop"));
    CHECK_THROWS_WITH(CUDA_CHECK(cudaErrorInvalidValue), mentions("ladder_test.cpp:"));
}

TEST_CASE("sizes are read strictly") {
    CHECK(parse_extent("16384X16384") == Extent{16384, 16384});
    for (const char* text : {"", "x", "640", "0x5", "-4x4", "4x4x4", "4.5x4", "4x"}) {
        CHECK_THROWS_WITH(parse_extent(text), mentions("is not a size"));
    }
    for (const char* text : {"16385x16384", "4294967297x1", "99999999999999999999999x1"}) {
        CHECK_THROWS_WITH(parse_extent(text), mentions("past the limit"));
    }
}

TEST_CASE("a seed gives the same numbers everywhere") {
    // The first output of SplitMix64 from state 0.
    CHECK(Random(0).bits() == 0xe220a8397b1dcdaf);

    Random stepped(7);
    Random skipped(7);
    stepped.bits();
    stepped.bits();
    skipped.skip(2);
    CHECK(stepped.bits() == skipped.bits());
}

TEST_CASE("tables line up") {
    CHECK(format_table({{"rung", "ms"}, {"tiles", format_figure(0.012345)}, {"x"}}) ==
          "| rung  |     ms |\n"
          "|-------|-------:|\n"
          "| tiles | 0.0123 |\n"
          "| x     |        |\n");
}
