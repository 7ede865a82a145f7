#include "tools/shared/results.hpp"

#include <algorithm>

namespace warpbook {
namespace {

template <class Item, class Test>
const Item* first(const std::vector<Item>& items, Test test) {
    const auto found = std::ranges::find_if(items, test);
    return found == items.end() ? nullptr : &*found;
}

const ResultRow* first_timed(const std::vector<ResultRow>& rows, Kind kind) {
    return first(rows, [&](const ResultRow& row) { return row.kind == kind && row.timed(); });
}

template <class Item>
void replace_or_append(std::vector<Item>& items, const Item& item) {
    const auto old = std::ranges::find(items, item.name, &Item::name);
    (old != items.end() ? *old : items.emplace_back()) = item;
}

}  // namespace

const char* name_of(Kind kind) {
    return kind == Kind::rung ? "rung" : kind == Kind::rival ? "rival" : "ceiling";
}

const ResultRow* CaseResult::find(const std::string& variant) const {
    return first(rows, [&](const ResultRow& row) { return row.variant == variant; });
}

const ResultRow* CaseResult::fastest_rung() const {
    const ResultRow* fastest = nullptr;
    for (const ResultRow& row : rows) {
        if (row.kind != Kind::rung || !row.timed()) continue;
        if (fastest == nullptr || row.median_ms < fastest->median_ms) fastest = &row;
    }
    return fastest;
}

const ResultRow* CaseResult::default_rung() const {
    if (default_name.empty()) return fastest_rung();
    const ResultRow* row = find(default_name);
    return row != nullptr && row->timed() ? row : nullptr;
}

const ResultRow* CaseResult::ceiling() const {
    return first_timed(rows, Kind::ceiling);
}

const ResultRow* CaseResult::baseline() const {
    const ResultRow* rival = first_timed(rows, Kind::rival);
    return rival != nullptr ? rival : first_timed(rows, Kind::rung);
}

bool CaseResult::any_wrong() const {
    return first(rows, [](const ResultRow& row) { return row.wrong(); }) != nullptr;
}

const CaseResult* Results::find_case(const std::string& name) const {
    return first(cases, [&](const CaseResult& result) { return result.name == name; });
}

const RecordedTable* Results::find_table(const std::string& name) const {
    return first(tables, [&](const RecordedTable& table) { return table.name == name; });
}

void Results::put(const CaseResult& result) {
    replace_or_append(cases, result);
}

void Results::put(const RecordedTable& table) {
    replace_or_append(tables, table);
}

}  // namespace warpbook
