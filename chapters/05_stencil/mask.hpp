#pragma once

#include <string>
#include <vector>

#include "common/base/extent.hpp"

namespace stencil {

using namespace warpbook;

inline constexpr int max_mask_side = 255;

// A grid of weights with odd sides, centred on its middle one. Morphology uses the places where
// the weight is not zero.
struct Mask {
    Extent size{1, 1};
    std::vector<double> weights{1};  // row after row
    std::string name = "1x1";        // as the user gave it

    // True if no weight is zero.
    [[nodiscard]] bool is_rectangle() const;
};

// Reads WxH, cross:N, disk:N or a text file of numbers. N is the side. Throws InputError with the
// cause.
Mask parse_mask(const std::string& text);

// Throws InputError for an even side, or one past the limit.
void check_mask_size(Extent size, const std::string& name);

// Reads rows of numbers divided by spaces, commas, semicolons or tabs, as docs/formats.md
// describes. Throws InputError, naming the row, for a ragged, even-sided or empty mask.
Mask read_mask_file(const std::string& path);

// Its first step, in mask_rows.cpp: rewrites the file as plain rows of numbers, one to a line. It
// undoes the other ways in which people write a grid: brackets, semicolons between rows, comments,
// and digits without spaces. Throws InputError where the rows would be a guess; `path` is for that
// message.
std::string plain_rows(const std::string& path, const std::string& text);

}  // namespace stencil
