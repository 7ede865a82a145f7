#include <fmt/core.h>

#include "chapters/05_stencil/bicubic/problem.hpp"
#include "chapters/05_stencil/bicubic/reference.hpp"
#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/io/csv.hpp"
#include "common/io/npy.hpp"
#include "common/ladder/ceiling.hpp"
#include "common/ladder/compare.hpp"

namespace stencil::bicubic {
namespace {

using namespace warpbook;

int channels_of(const Settings& settings) {
    return settings.op == "gradient" ? gradient_channels : patch_channels;
}

std::vector<std::string> csv_header(int channels) {
    if (channels == gradient_channels) {
        return {"x", "y", "fx", "fy", "fxy"};
    }
    std::vector<std::string> names{"x", "y"};
    for (int k = 0; k < channels; ++k) {
        names.push_back(fmt::format("u{}v{}", k % 4, k / 4));
    }
    return names;
}

}  // namespace

std::size_t table_bytes(Extent size, int channels) {
    const std::size_t bytes = size.area() * channels * sizeof(float);
    if (bytes > max_table_bytes) {
        throw InputError(fmt::format(
            "an image of {} needs a table of {}, at {} floats a pixel: the limit is {}",
            to_string(size), describe_bytes(bytes), channels, describe_bytes(max_table_bytes)));
    }
    return bytes;
}

Table::Table(GreyImage image, const Settings& settings)
    : image_(std::move(image)),
      table_(table_bytes(image_.size, channels_of(settings)) / sizeof(float)),
      in_(image_),
      job_{in_.source(settings.border), table_.data(), channels_of(settings)} {}

std::string Table::description() const {
    return fmt::format("{} of {} pixels, border {}",
                       job_.channels == gradient_channels ? "gradient" : "coefficients",
                       to_string(image_.size), border_names[static_cast<int>(job_.in.border)]);
}

Work Table::work() const {
    return {1e-9 * image_.size.area(), "Gpixel/s"};
}

std::vector<Entry> Table::entries() {
    return entries_for(job_);
}

Entry Table::ceiling() {
    return write_ceiling(table_.bytes());
}

std::string Table::verify() {
    if (expected_.empty()) {
        expected_ = reference_table(
            {image_.pixels.data(), image_.size, image_.size.width, job_.in.border}, job_.channels);
    }
    return compare(
        table_.data(), expected_,
        {.width = static_cast<std::size_t>(image_.size.width), .channels = job_.channels});
}

DeviceImage Table::result() {
    if (picture_.size() == 0) {
        picture_ = DeviceBuffer<uchar4>(image_.size.area());
    }
    paint_table(picture_.data(), job_);
    return {picture_.data(), image_.size, PixelFormat::rgba8};
}

void Table::save(const std::string& path, const std::string& extension) {
    if (extension == ".npy") {
        NpyWriter<float> npy(path, {static_cast<std::size_t>(image_.size.height),
                                    static_cast<std::size_t>(image_.size.width),
                                    static_cast<std::size_t>(job_.channels)});
        table_.download_in_pieces(
            [&](const std::vector<float>& values) { npy.write(values.data(), values.size()); });
        npy.commit();
    } else if (extension == ".csv") {
        save_csv(path);
    } else {
        Computation::save(path, extension);
    }
}

// A line for each pixel.
void Table::save_csv(const std::string& path) const {
    CsvWriter csv(path);
    std::vector<std::string> cells = csv_header(job_.channels);
    csv.write_row(cells);
    int pixel = 0;
    int channel = 0;
    table_.download_in_pieces([&](const std::vector<float>& values) {
        for (const float value : values) {
            cells[2 + channel] = fmt::format("{}", value);
            if (++channel == job_.channels) {
                cells[0] = std::to_string(pixel % image_.size.width);
                cells[1] = std::to_string(pixel / image_.size.width);
                csv.write_row(cells);
                channel = 0;
                ++pixel;
            }
        }
    });
    csv.commit();
}

}  // namespace stencil::bicubic
