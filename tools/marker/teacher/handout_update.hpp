#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

// A handout lists its own files, so that an update can tell them from the student's, and an edited
// one from one that is only out of date.

namespace warpbook::exercise {

// The fingerprint that each file had when it was handed out, by its path in the handout.
using HandedOut = std::map<std::string, std::string>;

// Lists the files of a handout that has just been made, in that handout.
void record_files(const std::filesystem::path& handout);

// Throws InputError if the folder is no handout.
HandedOut read_handed_out(const std::filesystem::path& handout);

// The names of the exercises among those files.
std::vector<std::string> exercises_among(const HandedOut& files);

// Makes `handout` like `fresh`, whose files it takes, and returns a report. If it is cut short,
// running it again finishes the work.
std::string bring_up_to_date(const std::filesystem::path& handout, const HandedOut& before,
                             const std::filesystem::path& fresh);

}  // namespace warpbook::exercise
