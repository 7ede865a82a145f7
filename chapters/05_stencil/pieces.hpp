#pragma once

#include <functional>

#include "chapters/05_stencil/device_picture.hpp"
#include "common/ladder/parts.hpp"

// An image that is too tall for a grid, or too slow for a card with a watchdog, is solved in
// pieces. A piece is a copy with a margin of real neighbours. Only the middle of its result is
// kept, so it does not matter what a rung does at the copy's edges.

namespace stencil {

// Far fewer rows than a grid has, so that the copies need little memory.
inline constexpr int tallest_piece = 8192;

// Copies a rectangle, which may reach beyond the image.
DevicePicture cut_out(const Source& in, int left, int top, Extent size);

// The image as squares, which are numbered row by row.
Parts squares_of(Extent image);

// Fills `count` squares of `out`, which is shaped like `in`. For each rectangle of them, it calls
// solve(piece, result), with the mask's reach as the margin.
void solve_squares(const Source& in, Pixel* out, Extent mask, int first, int count,
                   const std::function<void(const Source& piece, Pixel* result)>& solve);

}  // namespace stencil
