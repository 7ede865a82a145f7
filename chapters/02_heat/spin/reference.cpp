#include "chapters/02_heat/spin/problem.hpp"
#include "common/base/parallel.hpp"

namespace heat::spin {

std::vector<float> reference(const Plate& plate, Shutter shutter) {
    const int width = plate.size.width;
    const int height = plate.size.height;
    const int pitch = pitch_for(plate.size);
    const std::vector<float> cells = padded_cells(plate);
    const Exposure exposure = exposure_for(shutter);
    const float2 middle = make_float2(0.5f * (width - 1), 0.5f * (height - 1));
    std::vector<float> picture(plate.size.area());
    parallel_for(height, static_cast<std::size_t>(width) * shutter.samples, [&](int row) {
        for (int column = 0; column < width; ++column) {
            float2 arm = make_float2(column - middle.x, row - middle.y);
            float sum = 0;
            for (int i = 0; i < exposure.samples; ++i) {
                arm = turned(arm, exposure.cosine, exposure.sine);
                sum += four_loads(cells.data(), width, height, pitch, middle.x + arm.x,
                                  middle.y + arm.y);
            }
            picture[row * width + column] = sum / exposure.samples;
        }
    });
    return picture;
}

}  // namespace heat::spin
