// Trace mode as a student meets it. Each program takes a second to compile, so each holds many
// kernels, and says in comments what is expected of them.

#include "traced.hpp"

namespace {

Traced run_mixed(const std::string& sample, int blocks, int launches) {
    const ScratchFolder folder;
    const std::string program = WARPBOOK_BIN_DIR "/trace-mixed";
    return with_report(run_program({"env", "WARPSIM_TRACE_JSON=" + folder.file("report.json"),
                                    "WARPSIM_TRACE_SAMPLE=" + sample, program,
                                    std::to_string(blocks), std::to_string(launches)}),
                       folder.file("report.json"));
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

TEST_CASE("one mistake is one finding, in the source's own elements and with advice that fits") {
    NEED_TRACE()
    const Traced traced = trace(tests + "trace/programs/advice.cu");
    INFO(traced.err);
    const std::vector<Words> expected = {
        {"past_the_spheres", "spheres[39] in global memory, which has room for 39 elements",
         "both ends"},
        {"past_the_constants", "fixed[39] in constant memory", "both ends"},
        {"past_the_row", "bins[1][8]", "each index"},
        {"past_the_member", "the elements 0 to 3", "each index"},
        {"past_the_window", "window[3] in local memory", "both ends"},
        {"unrolled_last_warp", "cells[", "__syncwarp"},
        {"lock_without_fence", "out[0]", "__threadfence"},
        {"four_neighbours", "cells[", "Put __syncthreads() between"},
        {"partial_sums_of_a_short_warp", "this shuffle", "whole warps"},
        {"count_in_one_warp", "out[0]", "atomicAdd"},
        {"neighbour_without_barrier", "cells[", "Put __syncthreads() between"}};
    CHECK(traced.json["findings"].items().size() == expected.size());
    for (const Words& words : expected) {
        const Json finding = entry(traced.json["findings"], "kernel", words[0]);
        CHECK_THAT(finding["message"].text(), mentions(words[1]));
        CHECK_THAT(finding["fix"].text(), mentions(words[2]));
    }
}

TEST_CASE("a trace that is interrupted reports what had run") {
    NEED_TRACE()
    const ScratchFolder folder;
    // The second launch would take hours. The alarm stands in for Ctrl-C.
    const Traced traced = trace(folder.write("a.cu", R"cu(#include <csignal>
#include <unistd.h>
__global__ void add(int* sum) { *sum += threadIdx.x; }
int main() {
    int* sum;
    cudaMalloc(&sum, sizeof *sum);
    cudaMemset(sum, 0, sizeof *sum);
    add<<<1, 1>>>(sum);
    signal(SIGALRM, [](int) { raise(SIGINT); });
    ualarm(200000, 0);
    add<<<2000000000, 64>>>(sum);
})cu"));
    CHECK(traced.status == 130);
    CHECK_THAT(traced.err, mentions("was interrupted"));
    CHECK(verdicts(traced) == Verdicts{"3 race"});
    const Json launch = traced.json["launches"].items().at(1);
    CHECK(launch["stopped"].flag());
    CHECK(launch["global_store_requests"].number() > 0);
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
