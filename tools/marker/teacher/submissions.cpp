#include "tools/marker/teacher/submissions.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "common/base/error.hpp"
#include "common/io/output_file.hpp"
#include "common/io/text.hpp"
#include "tools/marker/teacher/printable.hpp"

namespace warpbook::exercise {
namespace {

using Kind = Upload::Kind;
using Platform = PlatformName::Platform;

// What each student handed in, by the student's key.
using Class = std::map<std::string, std::vector<Handed>>;

std::string without_zip(const Upload& upload) {
    const bool named_zip = upload.kind == Kind::file && extension_of(upload.name) == ".zip";
    return named_zip ? std::filesystem::path(upload.name).stem().string() : upload.name;
}

// Canvas numbers every file differently. So cs_101_2026_ann.cu and cs_101_2026_bo.cu are not its.
std::vector<Handed> with_platform_names(const std::vector<Upload>& contents) {
    std::vector<Handed> all;
    std::map<std::string, std::set<std::string>> names_by_number;
    for (const Upload& upload : contents) {
        const auto& platform =
            all.emplace_back(Handed{upload, read_platform_name(upload.name)}).platform;
        if (platform)
            names_by_number[platform->student + platform->serial].insert(without_zip(upload));
    }
    for (auto& [upload, platform] : all) {
        if (platform && platform->platform == Platform::canvas && !platform->serial.empty() &&
            names_by_number[platform->student + platform->serial].size() > 1) {
            platform.reset();
        }
    }
    return all;
}

// The contents of a folder or zip that is a platform's download. Empty for one student's.
std::vector<Upload> download_in(const Upload& upload) {
    constexpr std::uint64_t most_bytes_in_memory = 256 << 20;
    if (upload.kind != Kind::folder &&
        (!upload.is_zip() || (upload.disk_path.empty() && upload.size > most_bytes_in_memory))) {
        return {};
    }
    try {
        std::vector<Upload> contents =
            contents_that_count(upload.is_zip() ? open_zip(upload) : upload);
        const std::vector<Handed> all = with_platform_names(contents);
        const std::size_t named =
            std::ranges::count_if(all, [](const Handed& one) { return one.platform.has_value(); });
        if (2 * named > all.size()) return contents;
    } catch (const InputError&) {
        return {};  // the search of the student's files will report it
    }
    return {};
}

class Sorter {
public:
    Sorter(const Upload& top, const std::vector<Exercise>& catalogue)
        : own_name_(top.name), catalogue_(catalogue) {}

    void sort_class(const std::vector<Upload>& contents, bool may_hold_downloads = true) {
        for (const Handed& handed : with_platform_names(contents)) {
            const Upload& upload = handed.upload;
            if (handed.platform) {
                add(handed.platform->student, handed);
            } else if (const std::string why = objection_to(upload); !why.empty()) {
                warnings_.push_back(passed_over(upload.path, why));
            } else if (upload.kind == Kind::file && !upload.is_zip()) {
                add(student_of_file(upload), handed);
            } else if (const auto download =
                           may_hold_downloads ? download_in(upload) : std::vector<Upload>();
                       !download.empty()) {
                sort_class(download, false);
            } else {
                add(without_zip(upload), handed);
            }
        }
        adopt_strays();
    }

    void add(const std::string& student, const Handed& handed) {
        const std::string key = printable(trimmed(student));
        class_[key.empty() ? printable(own_name_) : key].push_back(handed);
    }

    [[nodiscard]] Submissions finish(const std::vector<std::string>& names) const {
        std::map<std::string, Pile> piles;
        for (const auto& [key, handed] : class_) piles[key] = search(handed, catalogue_);
        Submissions found{exercises(names, piles), {}, warnings_};
        std::map<std::string, std::size_t> unknown;
        for (auto& [key, pile] : piles) {
            for (const std::string& path : pile.unnamed) {
                const std::string file = path.substr(path.rfind('/') + 1);
                if (names.empty() && path.ends_with("answers/" + file) &&
                    2 * ++unknown[file] >= piles.size()) {
                    found.unknown_answer = file;
                }
            }
            found.students.push_back(with_answers(identify(key), pile, found.exercises));
        }
        return found;
    }

private:
    [[nodiscard]] std::string student_of_file(const Upload& file) const {
        return read_file_name(answer_stem(file.name).value_or(""), catalogue_).student;
    }

    // Beside STUDENT_123_NAME.cu, the file STUDENT_123_homework.cu is no second student.
    void adopt_strays() {
        for (auto stray = class_.begin(); stray != class_.end();) {
            const auto owner = std::find_if(class_.begin(), stray, [&](const auto& other) {
                const std::string& key = other.first;
                return key.back() >= '0' && key.back() <= '9' && key.find('_') != key.npos &&
                       stray->first.starts_with(key + "_");
            });
            const Handed& first = stray->second.front();
            const std::string stem = answer_stem(first.upload.name).value_or("");
            if (owner == stray || first.platform || stem.empty() ||
                !read_file_name(stem, catalogue_).exercise.empty()) {
                ++stray;
                continue;
            }
            owner->second.insert(owner->second.end(), stray->second.begin(), stray->second.end());
            stray = class_.erase(stray);
        }
    }

    // Blackboard puts a receipt beside each attempt, which begins "Name: FULL NAME (USERNAME)".
    static void read_receipt(const Upload& receipt, Student& student) {
        if (receipt.kind != Kind::file || receipt.size > 1 << 20) return;
        std::string line;
        try {
            line = receipt.read();
        } catch (const InputError& error) {
            student.notes.push_back(passed_over(receipt.path, printable(error.what())));
        }
        line = printable(line.substr(0, line.find_first_of("\r\n")));
        const std::size_t colon = line.find(": ");
        const std::size_t bracket = line.rfind(" (");
        if (bracket == line.npos || colon >= bracket || !line.ends_with(')')) return;
        student.name = line.substr(colon + 2, bracket - colon - 2);
        student.id = line.substr(bracket + 2, line.size() - bracket - 3);
    }

    [[nodiscard]] Student identify(const std::string& key) const {
        Student student{key};
        for (const auto& [upload, platform] : class_.at(key)) {
            if (!platform) continue;
            if (student.id.empty()) {
                student.name = printable(platform->name);
                student.id = printable(platform->id);
            }
            if (student.late != "yes") student.late = platform->late;
            if (platform->platform == Platform::blackboard && platform->original.empty()) {
                read_receipt(upload, student);
            }
        }
        return student;
    }

    [[nodiscard]] std::vector<const Exercise*> exercises(
        const std::vector<std::string>& names, const std::map<std::string, Pile>& piles) const {
        std::set<std::string> wanted;
        for (const std::string& name : names) wanted.insert(find_exercise(catalogue_, name).name);
        if (names.empty()) {
            for (const auto& [student, pile] : piles) {
                for (const auto& [exercise, answer] : pile.answers) wanted.insert(exercise);
            }
            if (wanted.empty()) wanted.insert(read_file_name(own_name_, catalogue_).exercise);
        }
        std::vector<const Exercise*> chosen;
        for (const Exercise& exercise : catalogue_) {
            if (wanted.contains(exercise.name)) chosen.push_back(&exercise);
        }
        return chosen;
    }

    static Student with_answers(Student student, Pile& pile,
                                const std::vector<const Exercise*>& exercises) {
        student.notes.insert(student.notes.end(), pile.notes.begin(), pile.notes.end());
        std::string why = "it is not named after an exercise";
        // One file and one exercise can only belong together.
        if (exercises.size() == 1 && pile.lone) {
            pile.answers.emplace(exercises[0]->name, *pile.lone);
            pile.unnamed.erase(pile.unnamed.begin());
            why = "'" + pile.lone->path + "' was chosen instead";
        }
        for (const std::string& path : pile.unnamed)
            student.notes.push_back(passed_over(path, why));
        for (const Exercise* exercise : exercises) {
            const auto answer = pile.answers.find(exercise->name);
            student.answers.emplace_back();
            if (answer != pile.answers.end()) student.answers.back() = std::move(answer->second);
        }
        return student;
    }

    std::string own_name_;
    const std::vector<Exercise>& catalogue_;
    Class class_;
    std::vector<std::string> warnings_;
};

// Zipping a class's folder puts that folder inside the zip.
Upload without_wrapper(const Upload& top) {
    if (!top.disk_path.empty()) return top;
    const std::vector<Upload> contents = contents_that_count(top);
    if (contents.size() != 1 || contents[0].kind != Kind::folder ||
        read_platform_name(contents[0].name)) {
        return top;
    }
    const std::vector<Upload> inner = contents_that_count(contents[0]);
    const bool holds_students =
        inner.size() > 1 && std::ranges::all_of(inner, [](const Upload& one) {
            return (one.kind == Kind::folder && lower_case(one.name) != "answers") || one.is_zip();
        });
    return contents[0].name == top.name || holds_students ? contents[0] : top;
}

}  // namespace

Submissions find_class(const std::string& path, const std::vector<Exercise>& catalogue,
                       const std::vector<std::string>& names) {
    const Upload top = without_wrapper(open_submissions(path));
    const std::vector<Upload> contents = contents_that_count(top);
    Sorter sorter(top, catalogue);
    if (is_course_copy(contents) || (contents.size() == 1 && contents[0].name == "answers")) {
        sorter.add(top.name, {top});
    } else {
        sorter.sort_class(contents);
    }
    return sorter.finish(names);
}

Submissions find_one_student(const std::string& path, const std::vector<Exercise>& catalogue,
                             const std::vector<std::string>& names) {
    const Upload top = open_submissions(path);
    Sorter sorter(top, catalogue);
    sorter.add(top.name, {top});
    return sorter.finish(names);
}

}  // namespace warpbook::exercise
