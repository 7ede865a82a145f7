#include "tools/marker/teacher/pile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <tuple>

#include "common/base/error.hpp"
#include "common/io/output_file.hpp"
#include "common/io/text.hpp"
#include "tools/marker/judge.hpp"
#include "tools/marker/teacher/printable.hpp"

namespace warpbook::exercise {
namespace {

using Kind = Upload::Kind;
using Platform = PlatformName::Platform;

// For one student.
constexpr int max_depth = 16;
constexpr int max_zip_depth = 3;
constexpr int max_entries = 5000;
constexpr std::uint64_t max_zips_bytes = 256 << 20;

bool has(const std::vector<Upload>& contents, const char* name) {
    return std::ranges::any_of(
        contents, [&](const Upload& upload) { return lower_case(upload.name) == name; });
}

bool is_clutter(const Upload& upload) {
    const std::string& name = upload.name;
    if (name.starts_with('.')) return name != ".." && !upload.from_submit;
    if (upload.kind != Kind::folder) return false;
    std::error_code ignored;
    return name == "__MACOSX" || name == "build" || name == "CMakeFiles" ||
           name.starts_with("cmake-build-") ||
           (!upload.disk_path.empty() &&
            std::filesystem::exists(upload.disk_path + "/" + results_marker, ignored));
}

Answer read(const Upload& file) {
    Answer answer{printable(file.path)};
    try {
        if (file.size > max_answer_bytes) {
            throw InputError("it is too large: the limit is {} bytes, and it has {}",
                             max_answer_bytes, file.size);
        }
        answer.text = read_text(InputFile(answer.path, file.read()), max_answer_bytes);
    } catch (const InputError& error) {
        const std::string cause = printable(error.what());
        answer.error = cause.starts_with("cannot read")
                           ? cause
                           : fmt::format("cannot read '{}': {}", answer.path, cause);
    }
    return answer;
}

// Where in a student's things the search is.
struct Place {
    std::string attempt = {};  // Blackboard's time, of a whole submission
    std::string serial = {};   // Canvas's number, of one file
    bool in_answers = false;
    bool in_submit_zip = false;
    int depth = 0;
    int zips = 0;
};

struct Candidate {
    Upload file;
    NameMeaning meaning;
    Place place;

    // The greatest is marked. Files' dates play no part, since copying a folder changes them.
    [[nodiscard]] auto rank() const {
        return std::tuple(place.attempt, place.in_answers, meaning.exact, place.serial,
                          -place.depth, file.path);
    }
};

class Search {
public:
    explicit Search(const std::vector<Exercise>& catalogue) : catalogue_(catalogue) {}

    void add(const Handed& handed) {
        Upload upload = handed.upload;
        Place place;
        if (const std::optional<PlatformName>& platform = handed.platform) {
            if (platform->original.empty() && upload.kind == Kind::file) return;  // a receipt
            upload.name = platform->original;
            (platform->platform == Platform::canvas ? place.serial : place.attempt) =
                platform->serial;
        }
        visit(upload, place);
    }

    Pile finish() {
        std::ranges::sort(candidates_, [](const Candidate& a, const Candidate& b) {
            return a.rank() > b.rank();
        });
        for (const auto& [file, meaning, place] : candidates_) {
            if (meaning.exercise.empty()) {
                pile_.unnamed.push_back(file.path);
            } else if (const auto best = pile_.answers.find(meaning.exercise);
                       best != pile_.answers.end()) {
                // An answers folder and the zip that was made of it need no warning.
                if (!place.in_submit_zip || read(file).text != best->second.text) {
                    note(file, "'" + best->second.path + "' was chosen instead");
                }
            } else {
                pile_.answers.emplace(meaning.exercise, read(file));
            }
        }
        // A file that was handed in again is still one file.
        const auto is_the_same_again = [&](const Candidate& other) {
            const Place& latest = candidates_[0].place;
            return other.place.attempt < latest.attempt ||
                   (other.place.serial < latest.serial &&
                    other.file.name == candidates_[0].file.name);
        };
        // submit names every file after its exercise, so such a file answers no other.
        if (pile_.answers.empty() && !candidates_.empty() && !candidates_[0].place.in_submit_zip &&
            std::all_of(candidates_.begin() + 1, candidates_.end(), is_the_same_again)) {
            pile_.lone = read(candidates_[0].file);
        }
        return pile_;
    }

private:
    void note(const Upload& upload, const std::string& why) {
        pile_.notes.push_back(passed_over(upload.path, why));
    }

    void visit(const Upload& upload, Place place) {
        try {
            if (const std::string why = objection_to(upload); !why.empty()) {
                note(upload, why);
            } else if (upload.kind == Kind::folder) {
                enter(upload, place);
            } else if (upload.is_zip()) {
                ++place.zips;
                place.in_submit_zip = upload.from_submit;
                enter(open_within_limits(upload, place.zips), place);
            } else {
                add_candidate(upload, place);
            }
        } catch (const InputError& error) {
            note(upload, printable(error.what()));
        }
    }

    void add_candidate(Upload file, const Place& place) {
        std::string stem = answer_stem(file.name).value_or("");
        // Canvas itself adds -1, -2 and so on to the name of a file that is handed in again.
        const std::size_t dash = stem.find_last_not_of("0123456789");
        if (!place.serial.empty() && place.depth == 0 && dash + 1 < stem.size() &&
            dash != stem.npos && stem[dash] == '-' && !read_file_name(stem, catalogue_).exact) {
            stem.erase(dash);
        }
        file.name = stem;
        candidates_.push_back({file, read_file_name(stem, catalogue_), place});
    }

    Upload open_within_limits(const Upload& zip, int depth) {
        if (depth > max_zip_depth) {
            throw InputError("it is over {} zips deep", max_zip_depth);
        }
        if (zip.size > max_zips_bytes - zips_bytes_) {
            throw InputError("a student's zips may have {} MiB in all", max_zips_bytes >> 20);
        }
        zips_bytes_ += zip.size;
        return open_zip(zip);
    }

    void enter(const Upload& folder, Place place) {
        if (++place.depth > max_depth) {
            throw InputError("it is over {} folders deep", max_depth);
        }
        place.in_answers = lower_case(folder.name) == "answers";
        const std::vector<Upload> contents = contents_that_count(folder);
        // The course's own kernels are not the student's work, whatever they are called.
        const bool course_copy = is_course_copy(contents);
        if (course_copy && !has(contents, "answers")) {
            pile_.notes.push_back(fmt::format(
                "'{}' is a copy of the course with no answers folder; if it came through git, its "
                ".gitignore may have kept that folder out",
                printable(folder.path)));
        }
        for (const Upload& upload : contents) {
            if (course_copy && lower_case(upload.name) != "answers" && !answer_stem(upload.name) &&
                !upload.from_submit) {
                continue;
            }
            if (++entries_ > max_entries) {
                return note(upload,
                            fmt::format("only the first {} files are looked at", max_entries));
            }
            visit(upload, place);
        }
    }

    const std::vector<Exercise>& catalogue_;
    std::vector<Candidate> candidates_;
    Pile pile_;
    int entries_ = 0;
    std::uint64_t zips_bytes_ = 0;
};

}  // namespace

Pile search(const std::vector<Handed>& handed, const std::vector<Exercise>& catalogue) {
    Search search(catalogue);
    for (const Handed& one : handed) search.add(one);
    return search.finish();
}

std::vector<Upload> contents_that_count(const Upload& folder) {
    std::vector<Upload> contents = folder.list();
    // The students' own commands leave these beside the answers.
    const bool has_bookkeeping = has(contents, "progress.json");
    std::erase_if(contents, [&](const Upload& upload) {
        const std::string& name = upload.name;
        return is_clutter(upload) || (has_bookkeeping && (name == "progress.json" ||
                                                          name == "pictures" || name == "old"));
    });
    return contents;
}

bool is_course_copy(const std::vector<Upload>& contents) {
    return has(contents, "course") && has(contents, "chapters");
}

std::string objection_to(const Upload& file) {
    if (file.name == "..") return "its path leads out of its zip";
    if (file.kind == Kind::link) return "it is a link, and links are not followed";
    if (file.kind == Kind::other) return "it is not an ordinary, readable file";
    if (file.kind == Kind::folder || file.is_zip() || answer_stem(file.name)) return "";
    for (const char* archive : {".tar", ".gz", ".tgz", ".xz", ".7z", ".rar"}) {
        if (extension_of(file.name) == archive)
            return "it is an archive, but no zip; unpack it first";
    }
    return "it is not a .cu file";
}

std::string passed_over(const std::string& path, const std::string& why) {
    return fmt::format("'{}' was not marked: {}", printable(path), why);
}

}  // namespace warpbook::exercise
