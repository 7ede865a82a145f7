#pragma once

#include "common/ladder/option.hpp"

namespace banks {

// Both magnitude and transpose take it.
inline const auto input_option =
    warpbook::file_option("--input FILE", "An image or .npy in place of the built-in input")
        .excluding({"--size"}, "a file has its own size");

}  // namespace banks
