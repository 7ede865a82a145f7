// The trace's counts against those that Nsight Compute recorded on an H100.

#include "tests/support/ladder.hpp"

TEST_CASE("the counts agree with the card's, as docs/agreement.md says") {
    SKIP_IF_ANY(WARPBOOK_TRACES ? "" : "this build has no traced programs");
    SKIP_IF_ANY(run_program({"env", "jq", "--version"}).status == 0 ? "" : "jq is not installed");
    const std::string folder = WARPBOOK_SOURCE_DIR "/tests/hardware-counters/";
    const std::string tables =
        succeeded(run_program({"env", "WARPBOOK_BIN=" WARPBOOK_BIN_DIR, folder + "compare.sh",
                               folder + "h100-kernels.csv"}))
            .out;
    INFO(tables);
    for (const auto& [kernels, least] : {std::pair<std::string, int>{"patterns", 37},
                                         {"control-flow", 17},
                                         {"everyday", 9},
                                         {"coursework", 47},
                                         {"rungs", 54}}) {
        const size_t row = tables.find("| " + kernels + " | ");
        REQUIRE(row != std::string::npos);
        CHECK(std::stoi(tables.substr(row + kernels.size() + 5)) >= least);
    }
    // Where the counts differ from the card's, they also differ between releases of clang.
    const std::string page = read_whole_file(WARPBOOK_SOURCE_DIR "/docs/agreement.md");
    const std::string version = succeeded(run_program({WARPBOOK_CLANG, "-dumpversion"})).out;
    if (page.find("clang " + std::to_string(std::stoi(version)) + ".") != std::string::npos) {
        INFO("to renew the page: tests/hardware-counters/compare.sh page");
        CHECK_THAT(page, mentions(tables));
    }
}
