#include "chapters/05_stencil/view.hpp"

#include "common/cuda/grid.hpp"

namespace stencil {
namespace {

using namespace warpbook;

// The pixel that covers the point (u, v), where both run from 0 to 1 across the image.
__device__ uchar4 colour_at(const DeviceImage& image, double u, double v) {
    const int x = u * image.size.width;
    const int y = v * image.size.height;
    const int index = y * (image.pitch > 0 ? image.pitch : image.size.width) + x;
    if (image.format == PixelFormat::rgba8) {
        return static_cast<const uchar4*>(image.pixels)[index];
    }
    const unsigned char grey = static_cast<const unsigned char*>(image.pixels)[index];
    return make_uchar4(grey, grey, grey, 255);
}

__device__ bool on_divider(const View& view, int x, int y) {
    const float dx = x + 0.5f - view.divider;
    const float dy = y + 0.5f - 0.5f * view.size.height;
    return fabsf(dx) <= 1 || dx * dx + dy * dy < 100;  // the line, and a knob to drag it by
}

__global__ void draw_both_sides(uchar4* out, View view, DeviceImage before, DeviceImage after) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= view.size.width || y >= view.size.height) {
        return;
    }
    const double column = view.left + (x + 0.5) / view.zoom;
    const double row = view.top + (y + 0.5) / view.zoom;
    const double u = column / before.size.width;
    const double v = row / before.size.height;
    const DeviceImage& side = x < view.divider ? before : after;

    uchar4 colour = make_uchar4(14, 15, 19, 255);
    if (on_divider(view, x, y)) {
        colour = make_uchar4(255, 178, 84, 255);
    } else if (u >= 0 && u < 1 && v >= 0 && v < 1) {
        colour = colour_at(side, u, v);
        // Once pixels are large enough to count, rule lines between them.
        if (view.zoom >= 12 && fmin(column - floor(column), row - floor(row)) * view.zoom < 1) {
            colour = make_uchar4(colour.x / 2 + 40, colour.y / 2 + 40, colour.z / 2 + 56, 255);
        }
    }
    out[y * view.size.width + x] = colour;
}

}  // namespace

void draw_view(uchar4* out, const View& view, const DeviceImage& before, const DeviceImage& after) {
    const dim3 block(32, 8);
    draw_both_sides<<<grid_for(view.size, block), block>>>(out, view, before, after);
}

}  // namespace stencil
