#include "json.hpp"

#include "../translator/files.hpp"
#include "summary.hpp"
#include "text.hpp"

namespace warpsim::report {
namespace {

void put_counts(JsonObject& object, const Counts& counts) {
    for (const TrafficKind& kind : traffic_kinds) {
        const std::string prefix = name_of(kind.space) + "_" + name_of(kind.operation) + "_";
        const Traffic& traffic = counts.*kind.member;
        object.integer(prefix + "requests", traffic.requests)
            .integer(prefix + kind.unit_key, traffic.cost)
            .integer(prefix + "ideal", traffic.ideal);
    }
    object.integer("atomic_collisions", counts.atomic_collisions)
        .integer("texture_requests", counts.texture_requests)
        .integer("texture_fetches", counts.texture_fetches)
        .integer("requests", counts.requests)
        .integer("active_lanes", counts.active_lanes);
}

// One item a line, for diff and grep.
template <class Item, class Convert>
std::string json_rows(const std::vector<Item>& items, Convert convert, const std::string& indent) {
    const auto row = [&](const Item& item) { return "\n" + indent + convert(item).str(); };
    return json_of_each(items, row, ",");
}

JsonObject line_json(const LineReport& line) {
    JsonObject object;
    put_counts(object.text("file", line.file).integer("line", line.line), line.counts);
    return object.json("worst", line.worst.active != 0 ? to_json(line.worst).str() : "null");
}

JsonObject launch_json(const LaunchReport& launch) {
    JsonObject object;
    object.text("kernel", launch.kernel)
        .text("file", launch.file)
        .integer("line", launch.line)
        .extent("grid", launch.grid)
        .extent("block", launch.block)
        .integer("dynamic_shared_bytes", launch.dynamic_shared_bytes)
        .integer("launches", launch.launches)
        .integer("blocks", launch.blocks)
        .integer("blocks_traced", launch.blocks_traced)
        .flag("estimated", launch.estimated)
        .flag("stopped", launch.stopped)
        .integer("barriers", launch.tally.barriers)
        .integer("busiest_block_requests", launch.tally.busiest_block_requests);
    if (launch.follows_data) {
        object.integer("shared_data_bytes", launch.tally.shared_data_bytes)
            .integer("constant_data_bytes", launch.tally.constant_data_bytes)
            .integer("texture_data_bytes", launch.tally.texture_data_bytes);
    }
    put_counts(object, launch.totals);
    return object.json("lines", json_rows(launch.lines, line_json, "    "));
}

std::string report_json(const Report& report) {
    const auto finding_json = [](const Finding& finding) { return to_json(finding); };
    const auto note_json = [](const Note& note) {
        return JsonObject()
            .text("file", note.file)
            .integer("line", note.line)
            .text("message", note.message);
    };
    return "{\"launches\": " + json_rows(report.launches, launch_json, "  ") +
           ",\n \"findings\": " + json_rows(report.findings, finding_json, "  ") +
           ",\n \"notes\": " + json_rows(report.notes, note_json, "  ") + "}\n";
}

}  // namespace

std::string json_string(std::string_view text) {
    std::string result = "\"";
    while (!text.empty()) {
        const Character character = take_character(text);
        if (character.code < 0x20 || character.code == '<') {
            result += "\\u00";
            result += "0123456789abcdef"[character.code / 16];
            result += "0123456789abcdef"[character.code % 16];
            continue;
        }
        if (character.code == '"' || character.code == '\\') {
            result += '\\';
        }
        result += character.bytes;
    }
    return result + '"';
}

std::string json_array(const std::vector<std::string>& items, std::string_view separator) {
    std::string result = "[";
    for (const std::string& item : items) {
        result.append(result.size() > 1 ? separator : "").append(item);
    }
    return result + "]";
}

JsonObject& JsonObject::json(std::string_view key, std::string_view value) {
    members_.append(members_.empty() ? "\"" : ", \"").append(key).append("\": ").append(value);
    return *this;
}

JsonObject& JsonObject::text(std::string_view key, std::string_view value) {
    return json(key, json_string(value));
}

JsonObject& JsonObject::integer(std::string_view key, std::uint64_t value) {
    return json(key, std::to_string(value));
}

JsonObject& JsonObject::flag(std::string_view key, bool value) {
    return json(key, value ? "true" : "false");
}

JsonObject& JsonObject::extent(std::string_view key, const Extent& value) {
    return json(key, json_array({std::to_string(value[0]), std::to_string(value[1]),
                                 std::to_string(value[2])}));
}

JsonObject to_json(const Finding& finding) {
    return JsonObject()
        .text("kind", finding.kind)
        .text("file", finding.file)
        .integer("line", finding.line)
        .text("other_file", finding.other_file)
        .integer("other_line", finding.other_line)
        .text("kernel", finding.kernel)
        .text("message", finding.message)
        .text("fix", finding.fix)
        .integer("count", finding.count);
}

JsonObject to_json(const WorstRequest& worst) {
    const WarpRequest request = as_warp_request(worst);
    std::vector<std::string> offsets(warp_lanes, "null");
    for (int lane = 0; lane < warp_lanes; ++lane) {
        if (request.has(lane)) {
            offsets[lane] = std::to_string(static_cast<std::int64_t>(worst.offsets[lane]));
        }
    }
    return JsonObject()
        .text("space", name_of(worst.space))
        .text("operation", name_of(worst.operation))
        .integer("width", worst.width)
        .text("array", worst.array)
        .extent("block", worst.block)
        .integer("warp", worst.warp)
        .integer("cost", worst.cost)
        .integer("ideal", worst.ideal)
        .json("offsets", json_array(offsets));
}

}  // namespace warpsim::report

void warpsim::write_json(const Report& report, const std::string& path) {
    write_file(path, report::report_json(report));
}
