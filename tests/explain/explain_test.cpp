#include "tests/support/ladder.hpp"
#include "tools/shared/json.hpp"

#define NEEDS_TRACER() SKIP_IF_ANY(WARPBOOK_TRACES ? "" : "this build has no traced programs")

namespace {

using warpbook::Json;

// The report of a trace that must succeed.
Json explain(const std::string& chapter, std::vector<std::string> options) {
    const ScratchFolder folder;
    options.insert(options.end(), {"--explain", "--json", folder.file("trace.json")});
    succeeded(run_chapter_program(chapter, options));
    return Json::read(folder.file("trace.json"));
}

// Traces every rung. `kernel` is one that must be among them, to show that something was traced.
void check_clean(const std::string& chapter, std::vector<std::string> options,
                 const std::string& kernel) {
    options.emplace_back("--check");
    const Json report = explain(chapter, options);
    CHECK(report["findings"].written() == "[]\n");
    const std::vector<Json> launches = report["launches"].items();
    CHECK(std::ranges::any_of(
        launches, [&](const Json& launch) { return launch["kernel"].text() == kernel; }));
}

}  // namespace

TEST_CASE("no rung of the ray tracer or of heat gets a finding") {
    NEEDS_TRACER();
    check_clean("raytrace", {"--size", "17x33", "--spheres", "140"}, "trace_tiles");
    check_clean("raytrace", {"--mode", "lit", "--size", "17x9", "--spheres", "43"}, "trace_bvh");
    check_clean("heat", {"--size", "17x33"}, "step_many");
    check_clean("heat", {"--size", "225x5", "--steps", "1"}, "step_shared");
}

TEST_CASE("no rung of the histogram gets a finding") {
    NEEDS_TRACER();
    check_clean("histogram", {"--size", "301x233"}, "count_banked");
    check_clean("histogram", {"--size", "17x33", "--floats"}, "count_banked");
}

TEST_CASE("no rung of the banks chapter gets a finding") {
    NEEDS_TRACER();
    check_clean("banks", {"--problem", "stride"}, "read_strided");
    check_clean("banks", {"--problem", "constant"}, "read_constant");
    check_clean("banks", {"--problem", "magnitude", "--size", "17x33"}, "magnitude_direct");
    check_clean("banks", {"--problem", "transpose", "--size", "17x33"}, "transpose_shifted");
    check_clean("banks", {"--problem", "transpose", "--size", "68x40"}, "transpose_vectorised");
    for (const char* size : {"17x33", "68x36"}) {
        check_clean("banks", {"--problem", "matmul", "--size", size, "--depth", "20"},
                    "matmul_warp");
    }
}

TEST_CASE("no rung of the stencil chapter gets a finding") {
    NEEDS_TRACER();
    check_clean("stencil", {"--size", "37x11", "--op", "open", "--border", "wrap"},
                "morph_van_herk");
    check_clean("stencil", {"--size", "37x11", "--op", "gauss", "--mask", "5x5"}, "gauss_packed");
    check_clean("stencil", {"--size", "37x11", "--op", "box", "--mask", "7x17"}, "box_running");
    check_clean("stencil", {"--size", "37x11", "--op", "sobel"}, "sobel_packed");
    check_clean("stencil", {"--size", "37x11", "--op", "gradient"}, "table_shared");
    check_clean("stencil", {"--size", "37x11", "--op", "coefficients"}, "table_staged");
    check_clean("stencil", {"--size", "17x11", "--op", "zoom"}, "zoom_from_table");
}

TEST_CASE("the trace shows the conflict that padding removes") {
    NEEDS_TRACER();
    const auto wavefronts = [](const std::string& rung) {
        const Json report =
            explain("banks", {"--problem", "transpose", "--size", "32x32", "--variant", rung});
        return report["launches"].items().at(0)["shared_load_wavefronts"].number();
    };
    CHECK(wavefronts("tile") == 1024);
    CHECK(wavefronts("padded") == 32);
}

TEST_CASE("options that do not fit a trace are refused") {
    NEEDS_TRACER();
    check_refused("heat", {"--explain", "--bench"}, "--explain cannot go with");
    check_refused("heat", {"--html", "trace.html"}, "go with --explain");
}
