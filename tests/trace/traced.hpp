#pragma once

#include <set>

#include "common/base/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tools/shared/json.hpp"

#define NEED_TRACE()                                         \
    if (*TRACE_PROBLEM != '\0') {                            \
        return skip("warpsim cannot trace: " TRACE_PROBLEM); \
    }

using warpbook::Json;
using warpbook::split_list;
using Words = std::vector<std::string>;
using Verdicts = std::set<std::string>;  // Each is "LINE KIND".

inline constexpr const char* warpsim = WARPBOOK_BIN_DIR "/warpsim";
inline const std::string tests = WARPBOOK_SOURCE_DIR "/tests/";

struct Traced : Finished {
    Json json;
};

inline Traced with_report(const Finished& run, const std::string& path) {
    INFO(run.err);
    return {run, Json::read(path)};
}

inline Traced trace(const std::string& file, const Words& options = {}) {
    const ScratchFolder folder;
    Words command = {warpsim, "trace", file, "--json", folder.file("report.json")};
    command.insert(command.end(), options.begin(), options.end());
    return with_report(run_program(command), folder.file("report.json"));
}

inline Verdicts verdicts(const Traced& traced) {
    Verdicts found;
    for (const Json& finding : traced.json["findings"].items()) {
        found.insert(std::to_string(finding["line"].integer(0, 9999)) + " " +
                     finding["kind"].text());
    }
    return found;
}
