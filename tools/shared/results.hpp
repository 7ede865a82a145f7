#pragma once

#include <string>
#include <vector>

#include "common/base/table.hpp"
#include "common/io/output_file.hpp"
#include "common/ladder/rung.hpp"

// One run of the benchmark on one card, as `./course bench --json` writes it. docs/results.md
// describes the file. Nothing here needs a device.

namespace warpbook {

inline constexpr int results_format = 1;

// "rung", "rival" or "ceiling"
const char* name_of(Kind kind);

struct ResultRow {
    std::string variant;
    Kind kind = Kind::rung;
    bool verified = false;
    double median_ms = 0;     // 0 if it was not timed
    double spread = 0;        // the middle half of the runs spans this fraction of the median
    int runs = 0;             // 0 if unknown
    bool skipped = false;     // a row that is neither verified nor skipped gave a wrong answer
    std::string reason = {};  // why it was skipped, or the first mismatch

    [[nodiscard]] bool timed() const { return verified && median_ms > 0; }
    [[nodiscard]] bool wrong() const { return !verified && !skipped; }
};

// A ladder on one input. A file may give nothing but the name and the rows.
struct CaseResult {
    std::string name;
    std::string chapter = {};
    std::string description = {};
    double work = 0;  // work / seconds is the throughput in `unit`
    std::string unit = {};

    // If not empty, the case ran smaller than its name says, and this tells how and why. Its
    // figures are not to be compared with a target.
    std::string scaled = {};
    std::string default_name = {};  // the rung that runs when the user names none
    std::vector<ResultRow> rows = {};

    // Each of these returns null if there is no such row; all but find() look at timed rows only.
    [[nodiscard]] const ResultRow* find(const std::string& variant) const;
    [[nodiscard]] const ResultRow* fastest_rung() const;
    [[nodiscard]] const ResultRow* default_rung() const;  // the fastest, if the file names none
    [[nodiscard]] const ResultRow* ceiling() const;

    // What the others are compared with: the rival, or failing that the lowest rung.
    [[nodiscard]] const ResultRow* baseline() const;

    [[nodiscard]] double throughput(const ResultRow& row) const {
        return work / (row.median_ms / 1000);
    }
    [[nodiscard]] bool any_wrong() const;
};

struct Results {
    std::string device;
    std::string driver;
    std::string toolkit;
    std::string commit;

    // The run was on the simulator. Its results were verified, but it holds no times.
    bool simulated = false;

    // A machine with no GPU copied these from a recording, and measured nothing.
    bool copied = false;

    // False while the run goes on, and if it was cut short. `problems` says what went wrong.
    bool complete = true;
    std::vector<std::string> problems;

    std::vector<CaseResult> cases;
    std::vector<RecordedTable> tables;

    // Null if there is none of that name.
    [[nodiscard]] const CaseResult* find_case(const std::string& name) const;
    [[nodiscard]] const RecordedTable* find_table(const std::string& name) const;

    // These replace the one of the same name, or else append.
    void put(const CaseResult& result);
    void put(const RecordedTable& table);
};

// These throw InputError, naming the file and the field, for anything that is not such a file.
Results read_results(const std::string& path);
Results parse_results(const std::string& json, const std::string& name);

std::string to_json(const Results& results);
void write_results(const Results& results, const std::string& path,
                   Writing writing = Writing::result);

}  // namespace warpbook
