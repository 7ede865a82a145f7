#pragma once

#include <cstddef>
#include <cstdint>

#include "common/io/image.hpp"
#include "common/io/input_file.hpp"

namespace warpbook {

// How a file stores its picture.
struct Raster {
    std::uint64_t width = 0;
    std::uint64_t height = 0;
    int channels = 1;      // grey; grey and alpha; RGB; RGB and alpha
    unsigned white = 255;  // the sample that stands for full brightness, at most 65535
    int orientation = 1;   // as in EXIF, 1 to 8
    bool numbers = false;  // an array, not a picture: a field takes its samples unscaled
    unsigned opaque = 0;   // the alpha that hides the background, if it is not `white`
};

// Some pixels of one stored row: `count` of them, from column `x`, `step` columns apart.
struct PixelRun {
    std::size_t x = 0;
    std::size_t y = 0;
    std::size_t count = 0;
    std::size_t step = 1;
};

// Takes a decoder's samples, in any order, and does what every format needs: scaling, a
// background behind transparent pixels, conversion to grey, and orientation. Each pixel goes
// straight to its place, so the picture is held once.
class PixelSink {
public:
    virtual ~PixelSink() = default;

    // False if an array's samples will be taken as they are, so that `white` does not matter.
    [[nodiscard]] virtual bool scales_numbers() const = 0;

    // Allocates the picture. A decoder first checks that its file is long enough to hold it.
    virtual void begin(const Raster& raster) = 0;

    virtual void put(const PixelRun& run, const std::uint8_t* samples) = 0;
    virtual void put(const PixelRun& run, const std::uint16_t* samples) = 0;
    virtual void put(const PixelRun& run, const double* samples) = 0;
};

// Hands over row y, calling fill(x, samples) for each pixel from left to right. It goes in pieces,
// because a row may be as long as a whole picture.
template <class Sample, class Fill>
void put_row(PixelSink& sink, const Raster& raster, std::size_t y, Fill fill) {
    constexpr std::size_t piece = 1024;
    Sample samples[piece * 4];
    for (PixelRun run{.y = y}; run.x < raster.width; run.x += piece) {
        run.count = raster.width - run.x < piece ? raster.width - run.x : piece;
        for (std::size_t i = 0; i < run.count; ++i) fill(run.x + i, &samples[i * raster.channels]);
        sink.put(run, samples);
    }
}

// Refuses a picture that is empty or has more than max_area pixels.
void require_readable_size(const InputFile& file, std::uint64_t width, std::uint64_t height);

using Decoder = void (*)(InputFile& file, PixelSink& sink);

// How a float64 becomes a float. A histogram needs keep_whole_part: the float nearest to
// 199.999999 is 200, which belongs to another bin. It also lets 1e300 become infinity.
enum class Narrowing { nearest, keep_whole_part };

// Runs a decoder into a new image. Pixel is std::uint8_t (grey), float (a field) or Rgb.
template <class Pixel>
[[nodiscard]] Image<Pixel> collect_pixels(InputFile& file, Decoder decode,
                                          Narrowing narrowing = Narrowing::nearest);

}  // namespace warpbook
