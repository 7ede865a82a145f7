#pragma once

#include <cstdint>
#include <string>

namespace warpsim::trace {

// From the environment, which is also how `warpsim trace` passes on its options.
struct Settings {
    enum class Mode {
        check,   // Each launch is checked and counted.
        follow,  // Its data is followed too.
        count,   // It is only counted, which is several times as fast.
        skip     // It is listed, but none of its blocks runs.
    };

    Mode mode = Mode::check;            // WARPSIM_TRACE_MODE
    std::string json;                   // WARPSIM_TRACE_JSON
    std::string html;                   // WARPSIM_TRACE_HTML
    std::uint64_t sample = 0;           // WARPSIM_TRACE_SAMPLE: blocks of a launch; 0 is all.
    std::uint64_t limit = 100'000'000;  // WARPSIM_TRACE_LIMIT: steps of a block.
    std::uint64_t failing_call = 0;  // WARPSIM_TRACE_FAIL: which allocation, copy or launch fails.
    bool quiet = false;              // No report on stderr.

    // Throws std::runtime_error for a bad number, or a file that could not be written.
    static Settings from_environment();
};

}  // namespace warpsim::trace
