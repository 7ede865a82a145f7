#include <fmt/core.h>

#include "chapters/05_stencil/bicubic/problem.hpp"
#include "common/io/csv.hpp"
#include "common/io/npy.hpp"

namespace stencil::bicubic {
namespace {

std::vector<std::string> csv_header(std::size_t channels) {
    if (channels == gradient_channels) {
        return {"x", "y", "fx", "fy", "fxy"};
    }
    std::vector<std::string> names{"x", "y"};
    for (std::size_t k = 0; k < channels; ++k) {
        names.push_back(fmt::format("u{}v{}", k % 4, k / 4));
    }
    return names;
}

}  // namespace

void save_table(const DeviceBuffer<float>& table, Extent size, const std::string& path,
                const std::string& extension) {
    const std::size_t width = size.width;
    const std::size_t channels = table.size() / size.area();
    if (extension == ".npy") {
        NpyWriter<float> npy(path, {size.area() / width, width, channels});
        table.download_in_pieces(
            [&](const std::vector<float>& values) { npy.write(values.data(), values.size()); });
        npy.commit();
        return;
    }
    CsvWriter csv(path);
    std::vector<std::string> cells = csv_header(channels);
    csv.write_row(cells);
    std::size_t index = 0;
    table.download_in_pieces([&](const std::vector<float>& values) {
        for (const float value : values) {
            const std::size_t pixel = index / channels;
            cells[2 + index % channels] = fmt::format("{}", value);
            if (++index % channels == 0) {  // a line for each pixel
                cells[0] = std::to_string(pixel % width);
                cells[1] = std::to_string(pixel / width);
                csv.write_row(cells);
            }
        }
    });
    csv.commit();
}

}  // namespace stencil::bicubic
