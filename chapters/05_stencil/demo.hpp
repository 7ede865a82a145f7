#pragma once

#include "common/ladder/problem.hpp"

namespace stencil {

// Gives these problems one window, whose panel switches between them. It shows the image before and
// after, on either side of a divider.
std::vector<warpbook::Problem> in_one_window(const std::vector<warpbook::Problem>& problems);

}  // namespace stencil
