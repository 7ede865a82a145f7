#pragma once

#include <string>

#include "common/display/device_image.hpp"

namespace warpbook {

// Writes an image in the format of that extension, holding only a megabyte or so on the host.
//   .png  the picture, as a window shows it
//   .npy  the numbers: uint8 (H, W) for grey, uint8 (H, W, 3) for colour, float32 (H, W) for
//         scalars
//   .csv  the same numbers, a row of the image to a line
void save_image(const DeviceImage& image, const std::string& path, const std::string& extension);

}  // namespace warpbook
