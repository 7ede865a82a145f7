#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "tools/shared/results.hpp"

namespace warpbook::pages {

// A page asks for a figure that the recording lacks. The message says which.
class NotRecorded : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// One metric of one kernel, as the mean over the kernel's launches.
struct Counter {
    std::string profile;
    std::string kernel;
    std::string metric;
    std::string unit;
    double sum = 0;
    int launches = 0;  // 0 if Nsight Compute had no number for it

    [[nodiscard]] double mean() const { return sum / launches; }
};

// A card's results, and the counters in the file beside them: NAME.json and NAME-profile.csv.
// Asking for what they lack throws NotRecorded.
class Recording {
public:
    explicit Recording(const std::string& path);

    [[nodiscard]] const Results& results() const { return results_; }
    [[nodiscard]] const std::vector<Counter>& counters() const { return counters_; }

    const CaseResult& ladder(const std::string& name);
    const RecordedTable& table(const std::string& name);

    // What a reader should know about the things asked for since the last call: that a case was
    // scaled down, or that part of a table is missing.
    std::vector<std::string> take_gaps();
    void add_gap(const std::string& gap);

    // For a table that is still worth having with a hole in it. Null, and a gap, if not timed.
    const ResultRow* timed_or_gap(const std::string& name, const std::string& variant);

private:
    Results results_;
    std::vector<Counter> counters_;
    std::vector<std::string> gaps_;
};

// The variant "best" is the default rung.
const ResultRow& timed_row(const CaseResult& result, const std::string& variant);

// The case with only these rungs, besides its baseline and ceiling. With none, all of it.
CaseResult with_rungs(const CaseResult& result, const std::vector<std::string>& variants);

// A row by its first cell; a column by its heading, or else by its number from 1.
const std::vector<Cell>& find_row(const RecordedTable& table, const std::string& name);
std::size_t find_column(const RecordedTable& table, const std::string& name);

// A counter as a page shows it; "A/B" is one metric as a percentage of another. Empty if absent.
std::optional<std::string> shown_counter(const Recording& recording, const std::string& profile,
                                         const std::string& kernel, const std::string& metric);

}  // namespace warpbook::pages
