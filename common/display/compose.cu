#include "common/display/compose.hpp"

#include <cfloat>
#include <cmath>
#include <cstdint>

#include "common/cuda/grid.hpp"
#include "common/display/colour_map.hpp"

namespace warpbook {
namespace {

struct Palette {
    const uchar4* colours;
    float low;
    float entries_per_unit;
};

__device__ inline uchar4 colour_of(uchar4 pixel, const Palette& /*palette*/) {
    return make_uchar4(pixel.x, pixel.y, pixel.z, 255);
}

__device__ inline uchar4 colour_of(unsigned char grey, const Palette& /*palette*/) {
    return make_uchar4(grey, grey, grey, 255);
}

// Neighbouring threads want different entries, so the table is in global memory: constant memory
// would serve them one at a time.
__device__ inline uchar4 colour_of(float value, const Palette& palette) {
    constexpr float last = colour_map_size - 1;
    const float place = (value - palette.low) * palette.entries_per_unit + 0.5f;
    const int entry = static_cast<int>(place > 0 ? (place < last ? place : last) : 0);
    return palette.colours[fabsf(value) <= FLT_MAX ? entry : colour_map_size];
}

// Image pixels to one pixel of the result, along one axis, with 32 fractional bits.
using Step = std::uint64_t;
constexpr Step one_to_one = Step{1} << 32;

// Rounded up, so that the last pixel of the result reaches the edge of the image.
Step step_between(int from, int to) {
    return ceil_div(from * one_to_one, to);
}

// The rows, or the columns, that one pixel of the result samples: four at most.
struct Samples {
    int first;
    int end;
    int stride;
};

__device__ inline Samples samples_for(int index, Step step) {
    const int first = static_cast<int>((index * step) >> 32);
    const int end = static_cast<int>(((index + 1) * step) >> 32);
    return {first, end, ceil_div(end - first, 4)};
}

template <class Pixel>
__device__ uchar4 mean_colour(const Pixel* in, std::size_t pitch, Samples columns, Samples rows,
                              const Palette& palette) {
    unsigned red = 0;
    unsigned green = 0;
    unsigned blue = 0;
    unsigned count = 0;
    for (int y = rows.first; y < rows.end; y += rows.stride) {
        for (int x = columns.first; x < columns.end; x += columns.stride) {
            const uchar4 colour = colour_of(in[y * pitch + x], palette);
            red += colour.x;
            green += colour.y;
            blue += colour.z;
            ++count;
        }
    }
    const float share = 1.0f / count;
    return make_uchar4(rintf(red * share), rintf(green * share), rintf(blue * share), 255);
}

template <bool shrink, class Pixel>
__global__ void compose_rgba(const Pixel* in, std::size_t pitch, Palette palette, Step step_x,
                             Step step_y, uchar4* out, int width, int height) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) {
        return;
    }
    out[y * width + x] =
        shrink ? mean_colour(in, pitch, samples_for(x, step_x), samples_for(y, step_y), palette)
               : colour_of(in[y * pitch + x], palette);
}

template <class Pixel>
void launch(const DeviceImage& image, const Palette& palette, Extent size, uchar4* out) {
    // A narrow image gets narrow blocks, or most of their threads would have no pixel.
    const int columns = size.width < 64 ? size.width : 64;
    const dim3 block(columns, 256 / columns);
    const dim3 grid = grid_for(size, block);
    const auto* in = static_cast<const Pixel*>(image.pixels);
    const std::size_t pitch = image.row_pitch();
    const Step step_x = step_between(image.size.width, size.width);
    const Step step_y = step_between(image.size.height, size.height);
    if (size == image.size) {
        compose_rgba<false>
            <<<grid, block>>>(in, pitch, palette, step_x, step_y, out, size.width, size.height);
    } else {
        compose_rgba<true>
            <<<grid, block>>>(in, pitch, palette, step_x, step_y, out, size.width, size.height);
    }
}

std::vector<uchar4> colour_table() {
    std::vector<uchar4> table(colour_map_size + 1);
    for (int i = 0; i <= colour_map_size; ++i) {
        const Rgb colour = i < colour_map_size ? colour_map()[i] : not_finite_colour;
        table[i] = make_uchar4(colour.r, colour.g, colour.b, 255);
    }
    return table;
}

}  // namespace

Composer::Composer() : colours_(colour_table()) {}

void Composer::compose(const DeviceImage& image, Extent size, uchar4* out) const {
    const double range = static_cast<double>(image.high) - image.low;
    const Palette palette{colours_.data(), image.low,
                          range != 0 ? static_cast<float>((colour_map_size - 1) / range) : 0};
    switch (image.format) {
        case PixelFormat::rgba8:
            launch<uchar4>(image, palette, size, out);
            break;
        case PixelFormat::grey8:
            launch<unsigned char>(image, palette, size, out);
            break;
        case PixelFormat::scalar:
            launch<float>(image, palette, size, out);
            break;
    }
    finish_launches("the kernel that colours the picture");
}

const std::vector<uchar4>& Composer::compose_to_host(const DeviceImage& image, Extent size) {
    if (staging_.size() < size.area()) {
        staging_ = DeviceBuffer<uchar4>(size.area());
    }
    compose(image, size, staging_.data());
    host_.resize(size.area());
    CUDA_CHECK(cudaMemcpy(host_.data(), staging_.data(), host_.size() * sizeof(uchar4),
                          cudaMemcpyDeviceToHost));
    return host_;
}

}  // namespace warpbook
