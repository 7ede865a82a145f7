#include "tools/pages/recording.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/io/csv.hpp"
#include "common/io/numbers.hpp"
#include "common/io/output_file.hpp"
#include "common/io/text.hpp"

namespace warpbook::pages {
namespace {

std::vector<Counter> read_counters(const std::string& path) {
    constexpr std::size_t max_bytes = 16 << 20;
    const std::vector<std::string> heading{"profile", "kernel", "metric", "unit", "value"};
    const std::string text = read_text_file(path, max_bytes);
    CsvReader reader(path, text, ',');
    CsvRow row;
    if (!reader.next(row) || row.cells != heading) {
        throw InputError("{} must start with profile,kernel,metric,unit,value", path);
    }
    std::vector<Counter> counters;
    while (reader.next(row)) {
        if (!row.comment.empty()) continue;
        if (row.cells.size() > heading.size()) {
            throw InputError("{}: row {} has more than five cells", path, row.number);
        }
        row.cells.resize(heading.size());
        const Counter next{row.cells[0], row.cells[1], row.cells[2], row.cells[3]};
        auto counter = std::ranges::find_if(counters, [&](const Counter& known) {
            return known.profile == next.profile && known.kernel == next.kernel &&
                   known.metric == next.metric;
        });
        if (counter == counters.end()) counter = counters.insert(counter, next);
        const std::optional<WrittenNumber> number = parse_number(row.cells[4], ',');
        if (number && std::isfinite(number->value)) {
            counter->sum += number->value;
            ++counter->launches;
        }
    }
    return counters;
}

}  // namespace

Recording::Recording(const std::string& path) : results_(read_results(path)) {
    if (results_.simulated) {
        throw InputError("{} comes from the simulator, so it holds no times", path);
    }
    const std::string beside =
        path.substr(0, path.size() - extension_of(path).size()) + "-profile.csv";
    if (access(beside.c_str(), F_OK) == 0) counters_ = read_counters(beside);
}

const CaseResult& Recording::ladder(const std::string& name) {
    const CaseResult* result = results_.find_case(name);
    if (result == nullptr) throw NotRecorded("there is no case " + name);
    if (!result->scaled.empty())
        add_gap(fmt::format("{} was scaled down: {}", name, result->scaled));
    if (result->any_wrong()) add_gap(name + " has a wrong result");
    return *result;
}

const RecordedTable& Recording::table(const std::string& name) {
    const RecordedTable* found = results_.find_table(name);
    if (found == nullptr) throw NotRecorded("there is no table " + name);
    if (!found->scaled.empty()) add_gap(fmt::format("{} was scaled down: {}", name, found->scaled));
    return *found;
}

std::vector<std::string> Recording::take_gaps() {
    return std::exchange(gaps_, {});
}

void Recording::add_gap(const std::string& gap) {
    if (!contains(gaps_, gap)) gaps_.push_back(gap);
}

const ResultRow* Recording::timed_or_gap(const std::string& name, const std::string& variant) {
    try {
        return &timed_row(ladder(name), variant);
    } catch (const NotRecorded& error) {
        add_gap(error.what());
        return nullptr;
    }
}

const ResultRow& timed_row(const CaseResult& result, const std::string& variant) {
    const ResultRow* row = variant == "best" ? result.default_rung() : result.find(variant);
    if (row != nullptr && row->timed()) return *row;
    throw NotRecorded(fmt::format("{} has no time for {}{}", result.name, variant,
                                  row == nullptr || row->reason.empty() ? "" : ": " + row->reason));
}

CaseResult with_rungs(const CaseResult& result, const std::vector<std::string>& variants) {
    if (variants.empty()) return result;
    std::vector<const ResultRow*> kept{result.baseline(), result.ceiling()};
    for (const std::string& variant : variants) {
        const ResultRow* row = result.find(variant);
        kept.push_back(row != nullptr ? row : &timed_row(result, variant));
    }
    CaseResult chosen = result;
    chosen.rows.clear();
    for (const ResultRow& row : result.rows) {
        if (std::ranges::find(kept, &row) != kept.end()) chosen.rows.push_back(row);
    }
    return chosen;
}

const std::vector<Cell>& find_row(const RecordedTable& table, const std::string& name) {
    for (const std::vector<Cell>& row : table.rows) {
        if (!row.empty() && row.front().shown() == name) return row;
    }
    throw NotRecorded(fmt::format("{} has no row {}", table.name, name));
}

std::size_t find_column(const RecordedTable& table, const std::string& name) {
    const auto named = std::ranges::find(table.columns, name);
    if (named != table.columns.end()) return named - table.columns.begin();
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        if (std::to_string(column + 1) == name) return column;
    }
    throw NotRecorded(fmt::format("{} has no column {}", table.name, name));
}

}  // namespace warpbook::pages
