#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdlib>

#include "common/base/text.hpp"
#include "common/io/output_file.hpp"
#include "tools/shared/json.hpp"
#include "tools/shared/results.hpp"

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
    table.columns = mapped(json["columns"].items(), &Json::text);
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
    results.problems = mapped(items_or_none(json, "problems"), &Json::text);
    for (const Json& item : items_or_none(json, "cases")) {
        results.put(CaseResult{item["name"].text(), text_or_empty(item, "chapter"),
                               text_or_empty(item, "description"), amount_or_zero(item, "work"),
                               text_or_empty(item, "unit"), text_or_empty(item, "scaled"),
                               text_or_empty(item, "default")});
    }
    for (const Json& item : json["rows"].items()) {
        const std::string name = item["case"].text();
        const auto known = std::ranges::find_if(
            results.cases, [&](const CaseResult& one) { return one.name == name; });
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

// Six digits are more than any measurement holds. Whole numbers may be counts, and stay exact.
double rounded(double value) {
    return value == std::floor(value) ? value
                                      : std::strtod(fmt::format("{:.6g}", value).c_str(), nullptr);
}

// The object with these fields added, but for the empty ones.
Json with_texts(Json object, std::initializer_list<std::pair<const char*, std::string>> fields) {
    for (const auto& [key, text] : fields) {
        if (!text.empty()) object.set(key, text);
    }
    return object;
}

Json json_row(const std::string& case_name, const ResultRow& row) {
    Json json = Json::object({{"case", case_name},
                              {"variant", row.variant},
                              {"kind", name_of(row.kind)},
                              {"verified", row.verified},
                              {"median_ms", rounded(row.median_ms)}});
    if (row.timed()) {
        json.set("spread", std::round(row.spread * 1e4) / 1e4);
        json.set("runs", row.runs);
    }
    if (row.skipped || !row.reason.empty())
        json.set(row.skipped ? "skipped" : "mismatch", row.reason);
    return json;
}

Json json_cell(const Cell& cell) {
    if (cell.number) return rounded(*cell.number);
    return cell.text.empty() ? Json() : Json(cell.text);
}

Json json_table(const RecordedTable& table) {
    const auto rows =
        mapped(table.rows, [](auto& row) { return Json::list(mapped(row, json_cell)); });
    const Json columns = Json::texts(table.columns);
    return with_texts(
        Json::object({{"name", table.name}, {"columns", columns}, {"rows", Json::list(rows)}}),
        {{"chapter", table.chapter}, {"description", table.description}, {"scaled", table.scaled}});
}

}  // namespace

Results read_results(const std::string& path) {
    return read_document(Json::read(path));
}

Results parse_results(const std::string& json, const std::string& name) {
    return read_document(Json::parse(json, name));
}

std::string to_json(const Results& results) {
    std::vector<Json> cases;
    std::vector<Json> rows;
    for (const CaseResult& result : results.cases) {
        cases.push_back(
            with_texts(Json::object({{"name", result.name}, {"work", rounded(result.work)}}),
                       {{"chapter", result.chapter},
                        {"description", result.description},
                        {"unit", result.unit},
                        {"scaled", result.scaled},
                        {"default", result.default_name}}));
        for (ResultRow row : result.rows) {
            if (results.simulated) row.median_ms = 0;  // a CPU's time must never pass for a card's
            rows.push_back(json_row(result.name, row));
        }
    }
    const Json file = Json::object({{"format", results_format},
                                    {"device", results.device},
                                    {"driver", results.driver},
                                    {"toolkit", results.toolkit},
                                    {"commit", results.commit},
                                    {"simulated", results.simulated},
                                    {"recorded", results.copied},
                                    {"complete", results.complete},
                                    {"problems", Json::texts(results.problems)},
                                    {"cases", Json::list(cases)},
                                    {"rows", Json::list(rows)},
                                    {"tables", Json::list(mapped(results.tables, json_table))}});
    return file.written();
}

void write_results(const Results& results, const std::string& path, Writing writing) {
    write_text_file(path, to_json(results), writing);
}

}  // namespace warpbook
