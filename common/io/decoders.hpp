#pragma once

#include <string_view>

#include "common/io/input_file.hpp"
#include "common/io/pixel_sink.hpp"

// A new format is one decode_*.cpp file, declared here and listed in image.cpp's table.

namespace warpbook {

// Picks the decoder by the file's first bytes. To read an image from memory, call
// collect_pixels<Pixel>(file, decode_any).
void decode_any(InputFile& file, PixelSink& sink);

// read_samples(), for a file that is open or in memory.
[[nodiscard]] Samples decode_samples(InputFile& file);

void decode_png(InputFile& file, PixelSink& sink);
void decode_jpeg(InputFile& file, PixelSink& sink);
void decode_pnm(InputFile& file, PixelSink& sink);
void decode_bmp(InputFile& file, PixelSink& sink);
void decode_npy(InputFile& file, PixelSink& sink);
[[nodiscard]] Samples decode_npy_samples(InputFile& file);

// The orientation, 1 to 8, in a block of EXIF data; 1 (upright) if it is absent or damaged.
[[nodiscard]] int exif_orientation(std::string_view exif);

}  // namespace warpbook
