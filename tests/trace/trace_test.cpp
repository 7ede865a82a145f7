// Trace mode as a student meets it. Each program takes a second to compile, so each holds many
// kernels, and says in comments what is expected of them.

#include <set>

#include "common/base/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tools/shared/json.hpp"

#define NEED_TRACE()                                         \
    if (*TRACE_PROBLEM != '\0') {                            \
        return skip("warpsim cannot trace: " TRACE_PROBLEM); \
    }

namespace {

using warpbook::Json;
using warpbook::split_list;
using Words = std::vector<std::string>;
using Verdicts = std::set<std::string>;  // Each is "LINE KIND".

constexpr const char* warpsim = WARPBOOK_BIN_DIR "/warpsim";
const std::string tests = WARPBOOK_SOURCE_DIR "/tests/";

struct Traced : Finished {
    Json json;
};

Traced with_report(const Finished& run, const std::string& path) {
    INFO(run.err);
    return {run, Json::read(path)};
}

Traced trace(const std::string& file, const Words& options = {}) {
    const ScratchFolder folder;
    Words command = {warpsim, "trace", file, "--json", folder.file("report.json")};
    command.insert(command.end(), options.begin(), options.end());
    return with_report(run_program(command), folder.file("report.json"));
}

Traced run_mixed(const std::string& sample, int blocks, int launches) {
    const ScratchFolder folder;
    const std::string program = WARPBOOK_BIN_DIR "/trace-mixed";
    return with_report(run_program({"env", "WARPSIM_TRACE_JSON=" + folder.file("report.json"),
                                    "WARPSIM_TRACE_SAMPLE=" + sample, program,
                                    std::to_string(blocks), std::to_string(launches)}),
                       folder.file("report.json"));
}

Verdicts verdicts(const Traced& traced) {
    Verdicts found;
    for (const Json& finding : traced.json["findings"].items()) {
        found.insert(std::to_string(finding["line"].integer(0, 9999)) + " " +
                     finding["kind"].text());
    }
    return found;
}

// The entry of a list whose `field` has this text; null if there is none.
Json entry(const Json& list, const std::string& field, const std::string& text) {
    for (const Json& item : list.items()) {
        if (item[field].text() == text) return item;
    }
    return {};
}

double count_on_line(const Traced& traced, size_t line, const std::string& name) {
    double sum = 0;
    for (const Json& launch : traced.json["launches"].items()) {
        for (const Json& counts : launch["lines"].items()) {
            if (counts["line"].number() == line) sum += counts[name].number();
        }
    }
    return sum;
}

}  // namespace

TEST_CASE("wavefronts and sectors equal Nsight Compute's on an H100") {
    NEED_TRACE()
    const Traced traced = trace(tests + "simulator/hardware/patterns.cu");
    CHECK(traced.status == 0);
    CHECK(traced.out == read_whole_file(tests + "simulator/hardware/h100.out"));
    const Words rows = split_list(read_whole_file(tests + "hardware-counters/h100.csv"), '\n');
    const Words columns = split_list(rows[0], ',');
    REQUIRE(rows.size() == 38);
    for (size_t row = 1; row < rows.size(); ++row) {
        const Words cells = split_list(rows[row], ',');
        const Json launch = entry(traced.json["launches"], "kernel", cells[0]);
        for (const int column : {2, 4, 6, 8}) {
            INFO(cells[0] << " " << columns[column]);
            CHECK(launch[columns[column]].number() == std::stol(cells[column]));
        }
    }
}

TEST_CASE("the counts also equal the H100's where lanes part and meet again") {
    NEED_TRACE()
    const Traced traced = trace(tests + "simulator/hardware/control_flow.cu");
    CHECK(traced.status == 0);
    const Words rows =
        split_list(read_whole_file(tests + "hardware-counters/h100-kernels.csv"), '\n');
    const Words columns = split_list(rows[0], ',');
    int kernels = 0;
    for (const std::string& row : rows) {
        const Words cells = split_list(row, ',');
        if (cells[0] != "control-flow") {
            continue;
        }
        ++kernels;
        const Json launch = entry(traced.json["launches"], "kernel", cells[1]);
        for (size_t column = 2; column < columns.size(); ++column) {
            INFO(cells[1] << " " << columns[column]);
            CHECK(launch[columns[column]].number() == std::stol(cells[column]));
        }
    }
    CHECK(kernels == 17);
}

TEST_CASE("lanes part and meet, and objects move, as on a GPU") {
    NEED_TRACE()
    const std::string file = tests + "trace/programs/counts.cu";
    const Traced traced = trace(file);
    INFO(traced.err);
    CHECK(verdicts(traced).empty());
    const Words lines = split_list(read_whole_file(file), '\n');
    int checked = 0;
    for (size_t i = 1; i < lines.size(); ++i) {
        const size_t comment = lines[i].find("// ");
        for (const std::string& word :
             split_list(comment != std::string::npos ? lines[i].substr(comment) : "", ' ')) {
            if (const Words parts = split_list(word, '='); parts.size() == 2) {
                INFO(lines[i + 1] << ": " << parts[0]);
                CHECK(count_on_line(traced, i + 2, parts[0]) == std::stol(parts[1]));
                ++checked;
            }
        }
    }
    CHECK(checked > 40);
    // It is launched through a pointer.
    CHECK_FALSE(entry(traced.json["launches"], "kernel", "others").is_null());
}

TEST_CASE("every kind of fault is found, the same on every run, though the program aborts") {
    NEED_TRACE()
    const std::string file = tests + "trace/programs/faults.cu";
    const Words lines = split_list(read_whole_file(file), '\n');
    Verdicts expected;
    for (size_t i = 0; i < lines.size(); ++i) {
        if (lines[i].find("  // ") != std::string::npos) {
            expected.insert(std::to_string(i + 1) + " " + split_list(lines[i], ' ').back());
        }
    }
#ifndef __x86_64__
    // Other processors, like a GPU, divide by zero without a fault.
    const auto division = std::ranges::find(lines, "__global__ void divide(int* out) {");
    expected.erase(std::to_string(division - lines.begin() + 2) + " kernel-failure");
#endif
    const Traced traced = trace(file, {"--limit=100000"});
    INFO(traced.err);
    CHECK(traced.status == 1);
    CHECK(verdicts(traced) == expected);
    CHECK(trace(file, {"--limit", "100000"}).err == traced.err);

    const Json findings = traced.json["findings"];
    const Json race = entry(findings, "kernel", "between_blocks");
    CHECK(race["count"].number() == 64);
    CHECK_THAT(race["message"].text(), mentions("thread 0 of block 1 writes out[0]"));
    const Json warps = entry(findings, "kernel", "between_warps");
    CHECK(warps["other_line"].number() == warps["line"].number() - 2);
    CHECK_THAT(entry(findings, "kernel", "overruns")["message"].text(),
               mentions("second[-1] in shared memory"));
    CHECK_THAT(traced.err, mentions("reads pointer[0] through a host pointer"));
    CHECK_THAT(entry(findings, "kind", "step-limit")["message"].text(), mentions("100000 steps"));
}

TEST_CASE("correct kernels get no finding, sampled or not, and keep their output and status") {
    NEED_TRACE()
    for (const Words& options : {Words{}, Words{"--sample", "3"}}) {
        const Traced traced = trace(tests + "trace/programs/innocent.cu", options);
        INFO(traced.err);
        CHECK(verdicts(traced).empty());
        CHECK(traced.status == 7);
        CHECK(traced.out == "0 -1\n");
        CHECK_THAT(traced.err, mentions("write the same value"));
    }
}

TEST_CASE("a program built by CMake traces only its instrumented kernels") {
    NEED_TRACE()
    const Traced traced = run_mixed("", 4, 1);
    CHECK(traced.status == 0);
    CHECK(traced.out == "-2\n");
    REQUIRE(traced.json["launches"].items().size() == 1);
    // The loads are in an inline function, of which the program also has a plain copy.
    CHECK(traced.json["launches"].items().front()["global_load_sectors"].number() == 16);
}

TEST_CASE("a sample gives estimates, and the other blocks still run") {
    NEED_TRACE()
    const Traced traced = run_mixed("7", 1000, 2);
    CHECK(traced.status == 0);
    CHECK(traced.out == "-2\n");
    const Json launch = traced.json["launches"].items().back();
    CHECK(launch["estimated"].flag());
    CHECK(launch["blocks_traced"].number() == 7);
    CHECK(launch["global_store_sectors"].number() == 4000);
}

TEST_CASE("launches beyond the first thousand are summed") {
    NEED_TRACE()
    const std::vector<Json> launches = run_mixed("", 1, 1200).json["launches"].items();
    CHECK(launches.size() == 1001);
    CHECK(launches.back()["launches"].number() == 200);
    CHECK(launches.back()["global_store_sectors"].number() == 800);
}

TEST_CASE("bad options are refused before anything is compiled") {
    NEED_TRACE()
    const ScratchFolder folder;
    const std::string file = folder.write("a.cu", "does not compile");
    for (const Words& bad :
         {Words{"--json", folder.file("none/a.json"), "cannot write"},
          Words{"--html", folder.path(), "is a folder"}, Words{"--json", file, "would overwrite"},
          Words{"--sample", "0", "whole number"}, Words{"--limit", "1e9", "whole number"}}) {
        const Finished run = run_program({warpsim, "trace", file, bad[0], bad[1]});
        CHECK(run.status == 2);
        CHECK_THAT(run.err, mentions(bad[2]));
    }
}
