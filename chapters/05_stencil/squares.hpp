#pragma once

#include <functional>

#include "chapters/05_stencil/source.hpp"
#include "common/ladder/parts.hpp"

// For a card with a watchdog, an image is cut into squares, which are numbered row by row.

namespace stencil {

warpbook::Parts squares_of(Extent image);

// Fills `count` squares of `out`, which is shaped like `in`. For each rectangle of them, it calls
// solve(piece, result) on a copy that has the mask's reach of real neighbours all round. Only the
// middle of the result is kept, so it does not matter what the rung does at the copy's edges.
void solve_squares(const Source& in, Pixel* out, Extent mask, int first, int count,
                   const std::function<void(const Source& piece, Pixel* result)>& solve);

}  // namespace stencil
