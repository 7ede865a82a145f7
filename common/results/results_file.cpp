// Results as JSON. A row of the file is a line, so that the diff of two recordings can be read.

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cmath>

#include "common/io/json.hpp"
#include "common/io/output_file.hpp"
#include "common/results/results.hpp"

namespace warpbook {
namespace {

std::string text_or_empty(const Json& object, const char* key) {
    return object.has(key) ? object[key].text() : "";
}

double amount_or_zero(const Json& object, const char* key) {
    const double amount = object.has(key) ? object[key].number() : 0;
    if (amount < 0) {
        object[key].refuse("cannot be negative");
    }
    return amount;
}

std::vector<Json> items_or_none(const Json& object, const char* key) {
    return object.has(key) ? object[key].items() : std::vector<Json>{};
}

ResultRow read_row(const Json& json) {
    return {json["variant"].text(),
            static_cast<Kind>(json["kind"].one_of({"rung", "rival", "ceiling"})),
            json["verified"].flag(),
            amount_or_zero(json, "median_ms"),
            amount_or_zero(json, "spread"),
            json.has("runs") ? json["runs"].integer(0, INT_MAX) : 0,
            json.has("skipped"),
            text_or_empty(json, json.has("skipped") ? "skipped" : "mismatch")};
}

RecordedTable read_table(const Json& json) {
    RecordedTable table{json["name"].text(), text_or_empty(json, "description")};
    table.chapter = text_or_empty(json, "chapter");
    table.scaled = text_or_empty(json, "scaled");
    for (const Json& column : json["columns"].items()) {
        table.columns.push_back(column.text());
    }
    for (const Json& row : json["rows"].items()) {
        std::vector<Cell>& cells = table.rows.emplace_back();
        for (const Json& cell : row.items()) {
            cells.push_back(cell.is_null()     ? Cell()
                            : cell.is_number() ? Cell(cell.number())
                                               : Cell(cell.text()));
        }
        if (cells.size() != table.columns.size()) {
            row.refuse(
                fmt::format("has {} cells, for {} columns", cells.size(), table.columns.size()));
        }
    }
    return table;
}

Results read_document(const Json& json) {
    if (json.has("format") && json["format"].integer(1, INT_MAX) > results_format) {
        json["format"].refuse(
            fmt::format("is newer than this version of the course reads ({})", results_format));
    }
    Results results;
    results.device = json["device"].text();
    results.driver = text_or_empty(json, "driver");
    results.toolkit = text_or_empty(json, "toolkit");
    results.commit = text_or_empty(json, "commit");
    results.simulated = json.has("simulated") && json["simulated"].flag();
    results.copied = json.has("recorded") && json["recorded"].flag();
    results.complete = !json.has("complete") || json["complete"].flag();
    for (const Json& problem : items_or_none(json, "problems")) {
        results.problems.push_back(problem.text());
    }
    for (const Json& item : items_or_none(json, "cases")) {
        results.put(CaseResult{item["name"].text(), text_or_empty(item, "chapter"),
                               text_or_empty(item, "description"), amount_or_zero(item, "work"),
                               text_or_empty(item, "unit"), text_or_empty(item, "scaled")});
    }
    for (const Json& item : json["rows"].items()) {
        const std::string name = item["case"].text();
        const auto known = std::find_if(results.cases.begin(), results.cases.end(),
                                        [&](const CaseResult& one) { return one.name == name; });
        CaseResult& result =
            known != results.cases.end() ? *known : results.cases.emplace_back(CaseResult{name});
        const ResultRow row = read_row(item);
        if (result.find(row.variant) != nullptr) {
            item.refuse("repeats the case and variant of an earlier row");
        }
        result.rows.push_back(row);
    }
    for (const Json& item : items_or_none(json, "tables")) {
        results.put(read_table(item));
    }
    return results;
}

// JSON has no NaN and no infinity.
std::string json_number(double value) {
    if (!std::isfinite(value)) {
        return "null";
    }
    return value == std::floor(value) ? fmt::format("{:.0f}", value) : fmt::format("{:.6g}", value);
}

std::string json_cell(const Cell& cell) {
    if (cell.number) {
        return json_number(*cell.number);
    }
    return cell.text.empty() ? "null" : json_string(cell.text);
}

// `, "key": "text"`, or nothing if there is no text.
std::string field(const char* key, const std::string& text) {
    return text.empty() ? "" : fmt::format(R"(, "{}": {})", key, json_string(text));
}

// On one line, or with an indent on a line each.
template <class Item, class Format>
std::string json_list(const std::vector<Item>& items, Format format, std::size_t indent = 0) {
    const std::string line = indent > 0 ? fmt::format("\n{:{}}", "", indent) : "";
    std::string list;
    for (const Item& item : items) {
        list.append(list.empty() ? "" : indent > 0 ? "," : ", ").append(line).append(format(item));
    }
    return "[" + list + "]";
}

std::string json_case(const CaseResult& result) {
    return fmt::format(R"({{"name": {}{}{}, "work": {}{}{}}})", json_string(result.name),
                       field("chapter", result.chapter), field("description", result.description),
                       json_number(result.work), field("unit", result.unit),
                       field("scaled", result.scaled));
}

std::string json_row(const std::string& case_name, const ResultRow& row) {
    std::string json =
        fmt::format(R"({{"case": {}, "variant": {}, "kind": "{}", "verified": {}, "median_ms": {})",
                    json_string(case_name), json_string(row.variant), name_of(row.kind),
                    row.verified, json_number(row.median_ms));
    if (row.timed()) {
        json += fmt::format(R"(, "spread": {:.4f}, "runs": {})", row.spread, row.runs);
    }
    return json +
           (row.skipped ? R"(, "skipped": )" + json_string(row.reason)
                        : field("mismatch", row.reason)) +
           "}";
}

std::string json_table(const RecordedTable& table) {
    const auto json_cells = [](const std::vector<Cell>& row) { return json_list(row, json_cell); };
    return fmt::format("{{\"name\": {}{}{}{},\n   \"columns\": {},\n   \"rows\": {}}}",
                       json_string(table.name), field("chapter", table.chapter),
                       field("description", table.description), field("scaled", table.scaled),
                       json_list(table.columns, json_string), json_list(table.rows, json_cells, 4));
}

}  // namespace

Results read_results(const std::string& path) {
    return read_document(Json::read(path));
}

Results parse_results(const std::string& json, const std::string& name) {
    return read_document(Json::parse(json, name));
}

std::string to_json(const Results& results) {
    std::vector<std::string> rows;
    for (const CaseResult& result : results.cases) {
        for (ResultRow row : result.rows) {
            if (results.simulated) {
                row.median_ms = 0;  // a CPU's time must never pass for a card's
            }
            rows.push_back(json_row(result.name, row));
        }
    }
    return fmt::format(
        R"({{"format": {}, "device": {}, "driver": {}, "toolkit": {}, "commit": {},
 "simulated": {}, "recorded": {}, "complete": {}, "problems": {},
 "cases": {},
 "rows": {},
 "tables": {}}}
)",
        results_format, json_string(results.device), json_string(results.driver),
        json_string(results.toolkit), json_string(results.commit), results.simulated,
        results.copied, results.complete, json_list(results.problems, json_string, 2),
        json_list(results.cases, json_case, 2),
        json_list(
            rows, [](const std::string& row) { return row; }, 2),
        json_list(results.tables, json_table, 2));
}

void write_results(const Results& results, const std::string& path, Writing writing) {
    write_text_file(path, to_json(results), writing);
}

}  // namespace warpbook
