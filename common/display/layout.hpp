#pragma once

#include "common/base/extent.hpp"

// Where things go in a window. Lengths are pixels of the screen, counted from the window's top
// left corner; `scale` is how much larger than usual the panel is drawn (2 on a HiDPI screen).
namespace warpbook {

struct Layout {
    Extent window;
    int panel_left = 0;    // the panel runs from here to the right edge
    int picture_left = 0;  // the picture touches the top edge
    Extent picture;        // its size on the screen
    Extent image;          // its size in memory

    [[nodiscard]] bool on_picture(Point point) const;

    // Pixel (i, j) of the image covers i <= x < i + 1 and j <= y < j + 1.
    [[nodiscard]] Point to_image(Point point) const;

    // How many pixels to send to GL: no more than are shown, nor than a texture may hold.
    [[nodiscard]] Extent texture_size(int limit) const;
};

// Makes the picture as large as fits beside the panel, keeping its shape.
Layout lay_out(Extent window, Extent image, float scale);

// A window that shows the image pixel for pixel, or a small one at a whole multiple, if `room`
// allows that.
Extent opening_size(Extent image, Extent room, float scale);

}  // namespace warpbook
