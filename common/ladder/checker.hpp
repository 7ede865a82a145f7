#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/ladder/trial.hpp"

namespace warpbook {

struct Verdict {
    enum class Status { passed, failed, skipped };

    std::string name;
    Status status = Status::passed;
    std::string reason = {};  // the first mismatch, or why the rung was skipped
};

// Runs one entry on a freshly reset trial, and inspects the output and the guard bytes.
Verdict check_entry(Trial& trial, const Entry& entry);

// The same before a measurement, which a wrong answer would make worthless: it throws Failure.
void require_right(Trial& trial, const Entry& entry);

// Checks every rung and rival, or only the named one, with guards around all buffers. `report`
// hears of each verdict as soon as it is known. A failing CUDA call is thrown, not reported: after
// a fault in one kernel the device can run no other.
std::vector<Verdict> check_ladder(
    const MakeTrial& make, const std::string& only = "",
    const std::function<void(const Trial&, const Verdict&)>& report = {});

// The entries of a trial that a command applies to. Throws InputError if `only` names no entry, or
// one that refuses the job.
std::vector<Entry> chosen_entries(Trial& trial, const std::string& only);

}  // namespace warpbook
