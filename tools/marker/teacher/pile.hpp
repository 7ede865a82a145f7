#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/marker/teacher/file_names.hpp"
#include "tools/marker/teacher/platform_names.hpp"
#include "tools/marker/teacher/upload.hpp"

namespace warpbook::exercise {

// A folder that holds a file of this name has results in it, and is no student's.
inline constexpr const char* results_marker = ".warpbook-results";

struct Answer {
    std::string path;  // printable
    std::string text = {};
    std::string error = {};  // why it could not be read, or ""
};

// One of the things that a student handed in, with what the platform says of it.
struct Handed {
    Upload upload;
    std::optional<PlatformName> platform = {};
};

// What is worth keeping of all that one student handed in.
struct Pile {
    std::map<std::string, Answer> answers = {};  // the best file for each exercise
    std::vector<std::string> unnamed = {};       // the paths of answers that name no exercise
    std::optional<Answer> lone = {};             // such an answer, if there is no other at all
    std::vector<std::string> notes = {};         // printable; on files that were passed over
};

// Searches a student's files, folders and zips, by the rules and limits in docs/teaching.md.
Pile search(const std::vector<Handed>& handed, const std::vector<Exercise>& catalogue);

// A folder's contents without hidden files, builds and results. Throws InputError.
std::vector<Upload> contents_that_count(const Upload& folder);

bool is_course_copy(const std::vector<Upload>& contents);

// Why a file cannot be an answer or hold one, or "".
std::string objection_to(const Upload& file);

// A note: "'PATH' was not marked: WHY".
std::string passed_over(const std::string& path, const std::string& why);

}  // namespace warpbook::exercise
