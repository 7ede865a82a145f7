#pragma once

#include <string>
#include <vector>

namespace warpbook::exercise {

// Writes a zip of the files under `folder`, in the order of their paths. It appears whole or not at
// all, and replaces any file of that name.
void write_zip(const std::string& folder, const std::string& zip_file);

// The paths that a zip holds. Empty if the file is no zip, or cannot be read.
std::vector<std::string> paths_in_zip(const std::string& zip_file);

}  // namespace warpbook::exercise
