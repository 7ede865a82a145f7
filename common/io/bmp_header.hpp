#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "common/io/image.hpp"
#include "common/io/input_file.hpp"

namespace warpbook {

// What a BMP file says about its pixels, whichever version of the header it has.
struct BmpHeader {
    std::uint64_t width = 0;
    std::uint64_t height = 0;
    bool top_down = false;
    int bits = 0;  // a pixel: 1, 2, 4 or 8 with a palette; 16, 24 or 32 with masks
    bool run_length = false;
    std::vector<Rgb> palette;
    std::array<std::uint32_t, 4> masks = {};  // the bits of red, green, blue and alpha
    std::uint64_t data_offset = 0;
};

// Throws InputError for a header that is damaged, unknown or past the pixel limit.
[[nodiscard]] BmpHeader read_bmp_header(InputFile& file);

[[noreturn]] void refuse_damaged_bmp(const InputFile& file, const std::string& cause);

}  // namespace warpbook
