#include "common/display/device_image.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "common/cuda/check.hpp"
#include "common/io/csv.hpp"
#include "common/io/npy.hpp"

namespace warpbook {
namespace {

// Calls use(values, count) for each row. Colour pixels are stored as four values, and lose one
// here.
template <class T, class Use>
void for_each_row(const DeviceImage& image, Use use) {
    const bool colour = image.format == PixelFormat::rgba8;
    const std::size_t width = image.size.width;
    const std::size_t stored = colour ? 4 : 1;
    const std::size_t pitch = image.row_pitch() * stored;
    const int band_rows =
        std::clamp<std::size_t>((1 << 20) / sizeof(T) / pitch, 1, image.size.height);
    std::vector<T> band(band_rows * pitch);
    for (int top = 0; top < image.size.height; top += band_rows) {
        const int rows = std::min(band_rows, image.size.height - top);
        const std::size_t row_bytes = width * stored * sizeof(T);
        CUDA_CHECK(cudaMemcpy2D(band.data(), row_bytes,
                                static_cast<const T*>(image.pixels) + top * pitch,
                                pitch * sizeof(T), row_bytes, rows, cudaMemcpyDeviceToHost));
        for (int y = 0; y < rows; ++y) {
            T* row = &band[y * width * stored];
            for (std::size_t i = 3; colour && i < 3 * width; ++i) {
                row[i] = row[i + i / 3];
            }
            use(row, colour ? 3 * width : width);
        }
    }
}

template <class T>
void save_npy(const DeviceImage& image, const std::string& path) {
    std::vector<std::size_t> shape{static_cast<std::size_t>(image.size.height),
                                   static_cast<std::size_t>(image.size.width)};
    if (image.format == PixelFormat::rgba8) {
        shape.push_back(3);
    }
    NpyWriter<T> npy(path, shape);
    for_each_row<T>(image, [&](const T* row, std::size_t count) { npy.write(row, count); });
    npy.commit();
}

template <class T>
void save_csv(const DeviceImage& image, const std::string& path) {
    CsvWriter csv(path);
    std::vector<std::string> cells;
    for_each_row<T>(image, [&](const T* row, std::size_t count) {
        cells.resize(count);
        std::transform(row, row + count, cells.begin(),
                       [](T value) { return fmt::format("{}", +value); });
        csv.write_row(cells);
    });
    csv.commit();
}

}  // namespace

void save_image(const DeviceImage& image, const std::string& path, const std::string& extension) {
    const bool floats = image.format == PixelFormat::scalar;
    if (extension == ".npy") {
        (floats ? save_npy<float> : save_npy<std::uint8_t>)(image, path);
    } else if (extension == ".csv") {
        (floats ? save_csv<float> : save_csv<std::uint8_t>)(image, path);
    } else {
        write_png(image, path);
    }
}

}  // namespace warpbook
