#pragma once

#include <string>

namespace stencil {

// Rewrites a mask file as plain rows of numbers, one to a line. It undoes the other ways in which
// people write a grid: brackets, semicolons between rows, comments, and digits without spaces.
// Throws InputError where the rows would be a guess; `path` is for that message.
std::string plain_rows(const std::string& path, const std::string& text);

}  // namespace stencil
