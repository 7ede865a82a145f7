#include "common/io/pixel_sink.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>
#include <utility>

namespace warpbook {
namespace {

// In integers, so that a half rounds up on every machine.
unsigned rounded_grey(unsigned r, unsigned g, unsigned b) {
    return (299 * r + 587 * g + 114 * b + 500) / 1000;
}

template <class Sample>
double exact_grey(const Sample* rgb) {
    return 0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2];
}

// Where stored pixel (x, y) belongs in the upright image: at origin + x * across + y * down.
struct Placement {
    Extent size;
    std::ptrdiff_t origin = 0;
    std::ptrdiff_t across = 0;
    std::ptrdiff_t down = 0;
};

Placement place_upright(const Raster& raster) {
    const int width = static_cast<int>(raster.width);
    const int height = static_cast<int>(raster.height);
    const int turn = raster.orientation;
    Placement place = turn <= 4 ? Placement{{width, height}, 0, 1, width}
                                : Placement{{height, width}, 0, height, 1};
    if (turn == 2 || turn == 3 || turn == 7 || turn == 8) {
        place.origin += (width - 1) * place.across;
        place.across = -place.across;
    }
    if (turn == 3 || turn == 4 || turn == 6 || turn == 7) {
        place.origin += (height - 1) * place.down;
        place.down = -place.down;
    }
    return place;
}

// What shows through transparent pixels. With `none`, alpha is ignored.
enum class Background { black, white, none };

template <class Pixel>
class ImageSink final : public PixelSink {
public:
    ImageSink(const InputFile& file, Narrowing narrowing, Background background)
        : file_(file), narrowing_(narrowing), background_(background) {}

    [[nodiscard]] bool scales_numbers() const override { return !std::is_same_v<Pixel, float>; }

    void begin(const Raster& raster) override {
        require_readable_size(file_, raster.width, raster.height);
        raster_ = raster;
        place_ = place_upright(raster);
        pixels_.resize(place_.size.area());
    }

    void put(const PixelRun& run, const std::uint8_t* samples) override { store(run, samples); }
    void put(const PixelRun& run, const std::uint16_t* samples) override { store(run, samples); }
    void put(const PixelRun& run, const double* samples) override { store(run, samples); }

    Image<Pixel> take() { return {place_.size, std::move(pixels_)}; }

    // The background that keeps the picture visible, judged by the pixels that were put.
    [[nodiscard]] Background best_background() const {
        if (!any_transparent_) return Background::black;
        // Some programs write an alpha channel, and leave it all zero.
        if (covered_ == 0) return Background::none;
        return brightness_ < covered_ * raster_.white / 2 ? Background::white : Background::black;
    }

private:
    template <class Sample>
    void store(const PixelRun& run, const Sample* samples) {
        Pixel* const first = pixels_.data() + place_.origin +
                             static_cast<std::ptrdiff_t>(run.x) * place_.across +
                             static_cast<std::ptrdiff_t>(run.y) * place_.down;
        const std::ptrdiff_t stride = static_cast<std::ptrdiff_t>(run.step) * place_.across;
        const auto count = static_cast<std::ptrdiff_t>(run.count);
        const int channels = raster_.channels;
        const bool has_alpha = channels % 2 == 0 && background_ != Background::none;
        for (std::ptrdiff_t i = 0; i < count; ++i) {
            const Sample* pixel = samples + i * channels;
            first[i * stride] = has_alpha ? blend(pixel) : convert(pixel, channels >= 3);
        }
    }

    template <class Sample>
    Pixel blend(const Sample* samples) {
        const int colours = raster_.channels - 1;
        const double opaque = raster_.opaque > 0 ? raster_.opaque : raster_.white;
        const double cover = std::clamp(samples[colours] / opaque, 0.0, 1.0);
        covered_ += cover;
        brightness_ += cover * (colours == 3 ? exact_grey(samples) : samples[0]);
        if (!(cover < 1)) return convert(samples, colours == 3);

        any_transparent_ = true;
        const double behind = background_ == Background::white ? raster_.white : 0;
        const double rounding = std::is_integral_v<Sample> ? 0.5 : 0;
        Sample mixed[3] = {};
        for (int i = 0; i < colours; ++i) {
            mixed[i] = static_cast<Sample>(cover * samples[i] + (1 - cover) * behind + rounding);
        }
        return convert(mixed, colours == 3);
    }

    template <class Sample>
    Pixel convert(const Sample* samples, bool colour) const {
        if constexpr (std::is_same_v<Pixel, float>) {
            return field_value(samples, colour);
        } else {
            const std::uint8_t r = to_byte(samples[0]);
            const std::uint8_t g = colour ? to_byte(samples[1]) : r;
            const std::uint8_t b = colour ? to_byte(samples[2]) : r;
            if constexpr (std::is_same_v<Pixel, Rgb>) {
                return {r, g, b};
            } else {
                return colour ? rounded_grey(r, g, b) : r;
            }
        }
    }

    template <class Sample>
    float field_value(const Sample* samples, bool colour) const {
        if (!raster_.numbers) {
            const unsigned grey =
                colour ? rounded_grey(samples[0], samples[1], samples[2]) : samples[0];
            return static_cast<float>(std::min(grey, raster_.white)) / raster_.white;
        }
        const double value = colour ? exact_grey(samples) : samples[0];
        const auto nearest = static_cast<float>(value);
        if (narrowing_ == Narrowing::keep_whole_part) {
            // A weighted sum is inexact already: grey 200 may come out a hair under.
            const bool crossed = !colour && std::abs(nearest) > std::abs(value) &&
                                 std::abs(nearest) <= 0x1p24f && nearest == std::trunc(nearest);
            return crossed ? std::nextafter(nearest, 0.0f) : nearest;
        }
        if (std::abs(value) > std::numeric_limits<float>::max() && std::isfinite(value)) {
            file_.refuse(fmt::format("it holds {}, which is too large for float32", value));
        }
        return nearest;
    }

    template <class Sample>
    std::uint8_t to_byte(Sample sample) const {
        const unsigned white = raster_.white;
        if constexpr (std::is_floating_point_v<Sample>) {
            const double scaled = sample * 255 / white + 0.5;
            return scaled > 0 ? static_cast<std::uint8_t>(std::min(scaled, 255.0)) : 0;
        } else {
            const unsigned level = std::min<unsigned>(sample, white);
            return white == 255 ? level : (level * 255 + white / 2) / white;
        }
    }

    const InputFile& file_;
    Narrowing narrowing_;
    Background background_;
    bool any_transparent_ = false;
    double covered_ = 0;     // the sum of the pixels' alphas, each from 0 to 1
    double brightness_ = 0;  // the sum of their greys, each times its alpha
    Raster raster_;
    Placement place_;
    std::vector<Pixel> pixels_;
};

}  // namespace

void require_readable_size(const InputFile& file, std::uint64_t width, std::uint64_t height) {
    if (width == 0 || height == 0) file.refuse("it has no pixels");
    if (width > max_area / height) {
        file.refuse(fmt::format("it is too large: the limit is {} pixels (16384x16384), not {}x{}",
                                max_area, width, height));
    }
}

template <class Pixel>
Image<Pixel> collect_pixels(InputFile& file, Decoder decode, Narrowing narrowing) {
    Background best = Background::black;
    {
        ImageSink<Pixel> on_black(file, narrowing, best);
        decode(file, on_black);
        best = on_black.best_background();
        if (best == Background::black) return on_black.take();
    }
    // Decoding a second time costs less than holding an alpha for every pixel.
    ImageSink<Pixel> sink(file, narrowing, best);
    decode(file, sink);
    return sink.take();
}

template Image<std::uint8_t> collect_pixels(InputFile&, Decoder, Narrowing);
template Image<float> collect_pixels(InputFile&, Decoder, Narrowing);
template Image<Rgb> collect_pixels(InputFile&, Decoder, Narrowing);

}  // namespace warpbook
