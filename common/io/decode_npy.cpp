#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>
#include <vector>

#include "common/io/decoders.hpp"
#include "common/io/npy_header.hpp"
#include "common/io/text.hpp"

namespace warpbook {
namespace {

// float16: a sign, five bits of exponent and ten of fraction.
struct Half {
    std::uint16_t bits;

    explicit operator double() const {
        const int exponent = bits >> 10 & 31;
        const int fraction = bits & 1023;
        double size =
            exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
        if (exponent == 31) {
            size = fraction == 0 ? std::numeric_limits<double>::infinity() : std::nan("");
        }
        return bits >> 15 ? -size : size;
    }
};

// Converts `count` stored values, and puts them `stride` apart.
template <class Stored>
void widen(const char* bytes, std::size_t count, double* values, std::size_t stride) {
    for (std::size_t i = 0; i < count; ++i) {
        Stored value;
        std::memcpy(&value, bytes + i * sizeof value, sizeof value);
        values[i * stride] = static_cast<double>(value);
    }
}

struct ElementType {
    std::string_view code;
    std::size_t bytes;
    void (*widen)(const char*, std::size_t, double*, std::size_t);
};

constexpr ElementType element_types[] = {
    {"b1", 1, widen<std::uint8_t>},  {"u1", 1, widen<std::uint8_t>},
    {"u2", 2, widen<std::uint16_t>}, {"u4", 4, widen<std::uint32_t>},
    {"u8", 8, widen<std::uint64_t>}, {"i1", 1, widen<std::int8_t>},
    {"i2", 2, widen<std::int16_t>},  {"i4", 4, widen<std::int32_t>},
    {"i8", 8, widen<std::int64_t>},  {"f2", 2, widen<Half>},
    {"f4", 4, widen<float>},         {"f8", 8, widen<double>},
};

const ElementType& element_type(const InputFile& file, const NpyHeader& header) {
    for (const ElementType& type : element_types) {
        if (type.code == header.type) return type;
    }
    file.refuse(fmt::format("its dtype is {}; use bool, an integer, float16, float32 or float64",
                            quoted_excerpt(header.type)));
}

Raster raster_of(const InputFile& file, const NpyHeader& header) {
    std::vector<std::uint64_t> shape = header.shape;
    if (shape.size() == 1) shape.insert(shape.begin(), 1);  // one row
    const std::uint64_t channels = shape.size() == 2 ? 1 : shape.size() == 3 ? shape[2] : 0;
    if (channels != 1 && channels != 3 && channels != 4) {
        std::string sides;
        for (const auto side : shape) sides += (sides.empty() ? "" : ", ") + std::to_string(side);
        file.refuse(fmt::format(
            "its shape is ({}); use (length,), (height, width) or (height, width, 1, 3 or 4)",
            sides));
    }
    Raster raster{.width = shape[1],
                  .height = shape[0],
                  .channels = static_cast<int>(channels),
                  .numbers = true};
    require_readable_size(file, raster.width, raster.height);
    if (header.fortran_order) {
        // Columns are stored as rows, which EXIF calls orientation 5.
        std::swap(raster.width, raster.height);
        raster.orientation = 5;
    }
    return raster;
}

// Hands the sink `count` consecutive pixels, which may span several rows.
template <class Sample>
void put_pixels(PixelSink& sink, const Raster& raster, std::size_t first, std::size_t count,
                const Sample* samples) {
    for (PixelRun run{.x = first % raster.width, .y = first / raster.width}; count > 0; ++run.y) {
        run.count = std::min<std::size_t>(count, raster.width - run.x);
        sink.put(run, samples);
        samples += run.count * raster.channels;
        count -= run.count;
        run.x = 0;
    }
}

// Calls take(first pixel, count, samples) for batch after batch, with the channels interleaved.
template <class Take>
void read_batches(InputFile& file, const NpyHeader& header, const Raster& raster, Take take) {
    const ElementType& type = element_type(file, header);
    const std::size_t area = raster.width * raster.height;
    // Fortran order keeps each channel in a plane of its own; C order interleaves them in one.
    const std::size_t planes = header.fortran_order ? raster.channels : 1;
    const std::size_t values_per_pixel = raster.channels / planes;
    const std::size_t pixel_bytes = values_per_pixel * type.bytes;
    const std::size_t batch = std::min<std::size_t>(area, 16384);
    std::vector<char> bytes(batch * pixel_bytes);
    std::vector<double> samples(batch * raster.channels);

    for (std::size_t first = 0; first < area; first += batch) {
        const std::size_t count = std::min(batch, area - first);
        if (type.code == "u1" && planes == 1) {  // the usual picture needs no widening
            file.read(header.data_offset + first * pixel_bytes, bytes.data(), count * pixel_bytes);
            take(first, count, reinterpret_cast<std::uint8_t*>(bytes.data()));
            continue;
        }
        for (std::size_t plane = 0; plane < planes; ++plane) {
            file.read(header.data_offset + (plane * area + first) * pixel_bytes, bytes.data(),
                      count * pixel_bytes);
            if (header.foreign_byte_order) {
                for (auto value = bytes.begin(); value != bytes.end(); value += type.bytes) {
                    std::reverse(value, value + type.bytes);
                }
            }
            type.widen(bytes.data(), count * values_per_pixel, &samples[plane], planes);
        }
        take(first, count, samples.data());
    }
}

// The range of an array's colours, without NaN, and of its alpha if it has one.
struct Span {
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    bool has_nan = false;
    double lowest_alpha = low;
    double highest_alpha = 0;

    [[nodiscard]] bool fits(double white) const {
        return low * 255 / white >= -0.5 && high * 255 / white < 255.5;
    }
};

Span span_of(InputFile& file, const NpyHeader& header, const Raster& raster) {
    Span span;
    read_batches(file, header, raster, [&](std::size_t, std::size_t count, const auto* samples) {
        for (std::size_t i = 0; i < count * raster.channels; ++i) {
            const double value = samples[i];
            if (raster.channels == 4 && i % 4 == 3) {
                span.lowest_alpha = std::min(span.lowest_alpha, value);
                span.highest_alpha = std::max(span.highest_alpha, value);
            } else {
                span.has_nan |= std::isnan(value);
                span.low = std::min(span.low, value);
                span.high = std::max(span.high, value);
            }
        }
    });
    return span;
}

// The sample that stands for white. A dtype alone does not say: NumPy users keep 0..255 in int64,
// uint16 and float64 alike. So the range decides, and a range that fits no custom is refused.
unsigned choose_white(const InputFile& file, const NpyHeader& header, const Span& span) {
    const bool floats = header.type.starts_with('f');
    if (header.type == "b1" || (floats && span.fits(1))) return 1;
    // Floats that stay under 2 are more likely 0..1 with overshoot than a black picture.
    if (span.fits(255) && (!floats || span.high >= 2)) return 255;
    // Under 4096 it may be a 10- or 12-bit camera's, which 65535 would turn all but black.
    if (header.type == "u2" && span.high >= 4096) return 65535;
    file.refuse(fmt::format(
        "its values span {:g}..{:g}, so it is not clear which is black and which white; clip or "
        "rescale them to {}, as in (a - a.min()) / numpy.ptp(a)",
        span.low, span.high, floats ? "0..1 or 0..255" : "0..255, or to floats in 0..1"));
}

// Alpha has a scale of its own: colours in 0..255 often come with alpha in 0..1.
unsigned choose_opaque(const Span& span) {
    return span.highest_alpha <= 1 ? 1 : span.highest_alpha <= 255 ? 255 : 65535;
}

Raster checked_raster(const InputFile& file, const NpyHeader& header) {
    const ElementType& type = element_type(file, header);
    const Raster raster = raster_of(file, header);
    file.require(header.data_offset, raster.width * raster.height * raster.channels * type.bytes);
    return raster;
}

void decode_array(InputFile& file, PixelSink& sink, bool refuse_nan) {
    const NpyHeader header = read_npy_header(file);
    Raster raster = checked_raster(file, header);
    if (header.type != "u1" && (sink.scales_numbers() || raster.channels == 4)) {
        const Span span = span_of(file, header, raster);
        if (span.has_nan && refuse_nan && sink.scales_numbers()) {
            file.refuse("it holds nan, which is no grey level; try numpy.nan_to_num");
        }
        raster.opaque = choose_opaque(span);
        // Numbers that are taken as they are need a white only for a background.
        if (sink.scales_numbers() ||
            (span.lowest_alpha < raster.opaque && span.highest_alpha > 0)) {
            raster.white = choose_white(file, header, span);
        }
    }
    sink.begin(raster);
    read_batches(file, header, raster,
                 [&](std::size_t first, std::size_t count, const auto* samples) {
                     put_pixels(sink, raster, first, count, samples);
                 });
}

}  // namespace

void decode_npy(InputFile& file, PixelSink& sink) {
    decode_array(file, sink, true);
}

Samples decode_npy_samples(InputFile& file) {
    const NpyHeader header = read_npy_header(file);
    // Floats that stay under 2 would fill only the first two bins, so they too are a picture.
    if (header.type.starts_with('f') &&
        span_of(file, header, checked_raster(file, header)).high >= 2) {
        return collect_pixels<float>(file, decode_npy, Narrowing::keep_whole_part);
    }
    return collect_pixels<std::uint8_t>(
        file, [](InputFile& same, PixelSink& sink) { decode_array(same, sink, false); });
}

}  // namespace warpbook
