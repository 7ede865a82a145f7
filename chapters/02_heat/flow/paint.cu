#include "chapters/02_heat/flow/device_plate.hpp"

namespace heat::flow {
namespace {

__device__ float distance_to_line(float2 point, float2 from, float2 to) {
    const float2 line = make_float2(to.x - from.x, to.y - from.y);
    const float2 offset = make_float2(point.x - from.x, point.y - from.y);
    const float length_squared = fmaxf(line.x * line.x + line.y * line.y, 1e-6f);
    const float along = __saturatef((offset.x * line.x + offset.y * line.y) / length_squared);
    return hypotf(offset.x - along * line.x, offset.y - along * line.y);
}

// `corner` and `box` are the part of the plate that the stroke can touch.
__global__ void paint_stroke(float* sources, float* grid, int pitch, int2 corner, Extent box,
                             float2 from, float2 to, float radius, float temperature) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int x = corner.x + column;
    const int y = corner.y + row;
    if (column >= box.width || row >= box.height ||
        distance_to_line(make_float2(x + 0.5f, y + 0.5f), from, to) > radius) {
        return;
    }
    const int cell = y * pitch + x;
    if (temperature != 0 || sources[cell] != 0) {
        grid[cell] = temperature;  // so that the stroke shows at once, even while paused
    }
    sources[cell] = temperature;
}

}  // namespace

void DevicePlate::paint(float2 from, float2 to, float radius, float temperature) {
    const auto within = [](float position, int cells) {
        return static_cast<int>(fminf(fmaxf(position, 0), cells));
    };
    const int2 corner = make_int2(within(fminf(from.x, to.x) - radius, job.size.width),
                                  within(fminf(from.y, to.y) - radius, job.size.height));
    const Extent box{within(fmaxf(from.x, to.x) + radius + 1, job.size.width) - corner.x,
                     within(fmaxf(from.y, to.y) + radius + 1, job.size.height) - corner.y};
    if (box.area() > 0) {
        const dim3 block(32, 8);
        for_each_band(box.height, [&](int first, int rows) {
            const Extent band{box.width, rows};
            paint_stroke<<<grid_for(band, block), block>>>(sources_.data(), job.current, job.pitch,
                                                           make_int2(corner.x, corner.y + first),
                                                           band, from, to, radius, temperature);
        });
    }
}

}  // namespace heat::flow
