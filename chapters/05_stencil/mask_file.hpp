#pragma once

#include <string>

#include "chapters/05_stencil/mask.hpp"

namespace stencil {

// Reads rows of numbers divided by spaces, commas, semicolons or tabs, as docs/formats.md
// describes. Throws InputError, naming the row, for a ragged, even-sided or empty mask.
Mask read_mask_file(const std::string& path);

// Its first step, in mask_rows.cpp: rewrites the file as plain rows of numbers, one to a line. It
// undoes the other ways in which people write a grid: brackets, semicolons between rows, comments,
// and digits without spaces. Throws InputError where the rows would be a guess; `path` is for that
// message.
std::string plain_rows(const std::string& path, const std::string& text);

}  // namespace stencil
