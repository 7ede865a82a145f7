#pragma once

#include <string>
#include <vector>

#include "common/base/random.hpp"
#include "common/base/text.hpp"
#include "common/cuda/device.hpp"
#include "common/ladder/checker.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

// First in every test that launches a kernel: a cuda build on a machine with no card skips it.
#define NEEDS_DEVICE()                                       \
    if (!warpbook::why_no_device().empty()) {                \
        return skip("no GPU: " + warpbook::why_no_device()); \
    }                                                        \
    static_assert(true)

// Sizes at which kernels go wrong: one pixel, less than a block, no multiple of anything, and
// `random` more of up to `largest` a side.
inline std::vector<warpbook::Extent> awkward_sizes(int random = 4, int largest = 300) {
    std::vector<warpbook::Extent> sizes{{1, 1}, {17, 33}, {504, 501}};
    warpbook::Random numbers(2026);
    for (int i = 0; i < random; ++i) {
        sizes.push_back({numbers.integer(1, largest), numbers.integer(1, largest)});
    }
    return sizes;
}

// Holds every rung and rival (or the named one) to the reference. Returns those that declined.
inline std::vector<std::string> check_every_rung(const warpbook::MakeTrial& make,
                                                 const std::string& only = "") {
    using Status = warpbook::Verdict::Status;
    std::vector<std::string> declined;
    const auto verdicts = warpbook::check_ladder(make, only, [&](auto& trial, auto& verdict) {
        INFO(verdict.name << " on " << trial.description() << ": " << verdict.reason);
        CHECK(verdict.status != Status::failed);
        if (verdict.status == Status::skipped) {
            declined.push_back(verdict.name);
        }
    });
    CHECK(declined.size() < verdicts.size());
    return declined;
}

// Runs a chapter's program, as a user with no display would.
inline Finished run_chapter_program(const std::string& chapter, std::vector<std::string> options) {
    options.insert(options.begin(), {"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY",
                                     WARPBOOK_BIN_DIR "/warpbook-" + chapter});
    return run_program(options);
}

// The program must stop with status 2 and a message that holds `words`.
inline void check_refused(const std::string& chapter, const std::vector<std::string>& options,
                          const std::string& words) {
    check_ending(run_chapter_program(chapter, options), 2, words);
}
