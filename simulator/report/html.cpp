// The page is fixed text (the folder page/) around one JSON value, which is made here. The script
// only draws: every count, verdict and wavefront comes from this side.

#include <algorithm>
#include <map>
#include <set>

#include "../translator/files.hpp"
#include "json.hpp"
#include "page.hpp"
#include "summary.hpp"
#include "text.hpp"

namespace warpsim::report {
namespace {

// The page holds only the source that lies this near a line of the report.
constexpr int context_lines = 40;
constexpr std::size_t longest_source_line = 1000;

std::string remark_json(const Remark& remark) {
    return JsonObject()
        .text("subject", remark.subject)
        .text("verdict", remark.verdict)
        .text("figures", remark.figures)
        .text("requests", counted(remark.requests, "request"))
        .integer("grade", static_cast<int>(remark.grade))
        .text("ratio", remark.ratio)
        .str();
}

std::string request_json(const WorstRequest& worst) {
    if (worst.active == 0) {
        return "null";
    }
    JsonObject object = to_json(worst);
    if (worst.space == Space::shared && worst.operation != Operation::atomic) {
        const BankSchedule schedule = schedule_banks(as_warp_request(worst));
        const std::vector<int> turns(schedule.wavefront_of.begin(), schedule.wavefront_of.end());
        object.json("wavefronts", json_of_each(turns, [](int n) { return std::to_string(n); }))
            .integer("group_lanes", schedule.group_lanes);
    }
    return object.json("remark", remark_json(remark_on(worst))).str();
}

class PageData {
public:
    std::string json(const Report& report) {
        const std::vector<LaunchReport> sums = sum_by_kernel(report.launches);
        std::map<std::string, std::vector<std::string>> launches_of;
        for (const LaunchReport& launch : report.launches) {
            launches_of[launch.kernel].push_back(view_json(launch));
        }
        const auto kernel_json = [&](const LaunchReport& sum) {
            return JsonObject()
                .text("name", printable(sum.kernel))
                .json("sum", view_json(sum))
                .json("launches", json_array(launches_of[sum.kernel]))
                .str();
        };
        const auto finding_json = [&](const Finding& finding) {
            return to_json(finding)
                .text("title", printable(title_of(finding)))
                .json("place", place_json(finding.file, finding.line))
                .json("other_place", place_json(finding.other_file, finding.other_line))
                .str();
        };
        const auto note_json = [&](const Note& note) {
            return JsonObject()
                .text("message", note.message)
                .json("place", place_json(note.file, note.line))
                .str();
        };
        JsonObject page;
        page.text("headline", headline(report, sums));
        page.integer("bank_bytes", bank_bytes).integer("sector_bytes", sector_bytes);
        page.json("kernels", json_of_each(sums, kernel_json));
        page.json("findings", json_of_each(report.findings, finding_json));
        page.json("notes", json_of_each(report.notes, note_json));
        page.json("lines", json_array(lines_));
        page.json("files", json_of_each(files_, [&](const File& file) { return file_json(file); }));
        return page.str();
    }

private:
    struct File {
        std::string path;
        std::set<int> named_lines;
    };

    std::string place_json(const std::string& path, int line) {
        if (path.empty()) {
            return "null";
        }
        const auto [entry, is_new] = file_index_.try_emplace(path, files_.size());
        if (is_new) {
            files_.push_back({path, {}});
        }
        files_[entry->second].named_lines.insert(line);
        return JsonObject().integer("file", entry->second).integer("line", line).str();
    }

    // Launches mostly repeat each other, so they share their lines, and hold only indices.
    std::string line_index(const LineReport& line, bool estimated) {
        const std::string text =
            JsonObject()
                .json("place", place_json(line.file, line.line))
                .integer("excess", excess(line.counts))
                .integer("active_percent", active_percent(line.counts))
                .json("remarks", json_of_each(remarks_on(line, estimated), remark_json))
                .json("worst", request_json(line.worst))
                .str();
        const auto [entry, is_new] = line_index_.try_emplace(text, lines_.size());
        if (is_new) {
            lines_.push_back(text);
        }
        return std::to_string(entry->second);
    }

    std::string view_json(const LaunchReport& launch) {
        const auto index = [&](const LineReport* line) {
            return line_index(*line, launch.estimated);
        };
        return JsonObject()
            .text("description", describe(launch))
            .integer("launches", launch.launches)
            .text("from", short_path(launch.file) + ":" + std::to_string(launch.line))
            .json("caveats", json_of_each(caveats(launch), json_string))
            .json("remarks", json_of_each(remarks_on(launch), remark_json))
            .json("lines", json_of_each(costliest_first(launch), index))
            .str();
    }

    // Each row is [number, text]. Without the source, the named lines still get their rows.
    std::string file_json(const File& file) {
        const std::vector<std::string>& source = sources_.lines_of(file.path);
        const int length = static_cast<int>(source.size());
        std::vector<std::string> rows;
        int next = 0;
        for (const int line : file.named_lines) {
            const bool found = line >= 1 && line <= length;
            const int last = found ? std::min(line + context_lines, length) : line;
            next = std::max(next, found ? std::max(line - context_lines, 1) : line);
            for (; next <= last; ++next) {
                const std::string text = found ? printable(source[next - 1]) : "// no source";
                rows.push_back(json_array(
                    {std::to_string(next), json_string(shortened(text, longest_source_line))}));
            }
        }
        return JsonObject()
            .text("name", short_path(file.path))
            .json("rows", json_array(rows))
            .str();
    }

    Sources sources_;
    std::vector<File> files_;
    std::map<std::string, std::size_t> file_index_;
    std::vector<std::string> lines_;
    std::map<std::string, std::size_t> line_index_;
};

}  // namespace
}  // namespace warpsim::report

void warpsim::write_html(const Report& report, const std::string& path) {
    constexpr std::string_view marker = "REPORT_DATA";
    std::string text = report::page_text;
    text.replace(text.find(marker), marker.size(), report::PageData().json(report));
    write_file(path, text);
}
