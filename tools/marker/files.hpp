#pragma once

#include <string>
#include <vector>

#include "common/io/output_file.hpp"

// Small file chores, done so that a student's work is never lost. They throw InputError.

namespace warpbook::exercise {

// True for a broken link too: that name is taken.
bool is_present(const std::string& path);

// Relative to the working folder if it lies beneath it, and otherwise as it is.
std::string shown_path(const std::string& path);

// The ordinary files at any depth, as sorted paths from the folder. Empty if it is not there.
std::vector<std::string> files_under(const std::string& folder);

// Tells one version of a file from another.
std::string fingerprint_of(const std::string& text);

void make_folder(const std::string& folder);

// Writes a file unless the name is taken, and returns whether it did.
bool write_if_missing(const std::string& path, const std::string& bytes);

// Moves NAME.EXT to folder/NAME.N.EXT, with the first N that is free, and returns that path.
std::string set_aside(const std::string& path, const std::string& folder);

void warn(const std::string& message);

}  // namespace warpbook::exercise
