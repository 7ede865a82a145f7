#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/exercise/problem.hpp"

namespace warpbook::exercise {

// How an array, as an answer left it, differs from what it should be; or "".
std::string first_mismatch(const Argument& argument, const std::vector<std::uint8_t>& actual);

// Writes expected.png, actual.png and difference.png of an output, making the folder if need be.
void write_pictures(const Argument& argument, const std::vector<std::uint8_t>& actual,
                    const std::string& folder);

}  // namespace warpbook::exercise
