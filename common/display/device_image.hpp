#pragma once

#include <string>

#include "common/base/extent.hpp"

namespace warpbook {

enum class PixelFormat {
    rgba8,   // uchar4; the fourth byte is ignored
    grey8,   // unsigned char
    scalar,  // float, shown through the colour map
};

// A picture that lies in device memory. It does not own its pixels.
struct DeviceImage {
    const void* pixels = nullptr;
    Extent size;
    PixelFormat format = PixelFormat::rgba8;
    int pitch = 0;  // pixels from one row to the next; 0 means size.width

    // For scalars: the values at the two ends of the colour map, and what they are values of.
    float low = 0;
    float high = 1;
    const char* quantity = "";

    [[nodiscard]] int row_pitch() const { return pitch != 0 ? pitch : size.width; }
};

// Writes the very pixels that a window would show, at full size.
void write_png(const DeviceImage& image, const std::string& path);

// Writes an image in the format of that extension, holding only a megabyte or so on the host.
//   .png  the picture, as a window shows it
//   .npy  the numbers: uint8 (H, W) for grey, uint8 (H, W, 3) for colour, float32 (H, W) for
//         scalars
//   .csv  the same numbers, a row of the image to a line
void save_image(const DeviceImage& image, const std::string& path, const std::string& extension);

}  // namespace warpbook
