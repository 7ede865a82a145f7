#include "common/io/image.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/io/decoders.hpp"

namespace warpbook {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view npy_magic = "\x93NUMPY";

struct Format {
    std::string_view magic;
    Decoder decode;
};

constexpr Format formats[] = {
    {"\x89PNG", decode_png}, {"\xff\xd8\xff", decode_jpeg},
    {"BM", decode_bmp},      {npy_magic, decode_npy},
    {"P1", decode_pnm},      {"P2", decode_pnm},
    {"P3", decode_pnm},      {"P4", decode_pnm},
    {"P5", decode_pnm},      {"P6", decode_pnm},
};

// Listed only so that the refusal can name them.
struct OtherFormat {
    const char* name;
    std::string_view magic;
    std::size_t offset = 0;
};

constexpr OtherFormat other_formats[] = {
    {"a GIF", "GIF8"},
    {"a TIFF or camera raw", "II*\0"sv},
    {"a TIFF or camera raw", "MM\0*"sv},
    {"a TIFF", "II+\0"sv},
    {"a WebP", "WEBP", 8},
    {"an AVIF", "ftypavi", 4},
    {"a HEIC", "ftyphei", 4},
    {"a HEIC", "ftypmif1", 4},
    {"a video", "ftyp", 4},
    {"a JPEG 2000", "jP  ", 4},
    {"a JPEG XL", "JXL ", 4},
    {"a JPEG XL", "\xff\x0a"},
    {"a Photoshop", "8BPS"},
    {"an OpenEXR", "v/1\x01"},
    {"a PAM", "P7\n"},
    {"a PFM", "PF\n"},
    {"a PFM", "Pf\n"},
    {"a PDF", "%PDF"},
    {"an SVG", "<svg"},
    {"an SVG or XML", "<?xml"},
    {"an HTML", "<!DOCTYPE html"},
    {"an HTML", "<!doctype html"},
    {"a gzip", "\x1f\x8b"},
    {"a zip or .npz", "PK\x03\x04"},
};

std::string start_of(InputFile& file) {
    return file.read(0, std::min<std::uint64_t>(file.size(), 64));
}

template <class Pixel>
Image<Pixel> read_image(const std::string& path) {
    InputFile file(path);
    return collect_pixels<Pixel>(file, decode_any);
}

}  // namespace

void decode_any(InputFile& file, PixelSink& sink) {
    if (file.size() == 0) file.refuse("it is empty");
    const std::string start = start_of(file);
    for (const Format& format : formats) {
        if (start.starts_with(format.magic)) return format.decode(file, sink);
        if (format.magic.starts_with(start)) file.require(0, format.magic.size());
    }
    for (const auto& [name, magic, offset] : other_formats) {
        if (start.find(magic, offset) != offset) continue;
        file.refuse(fmt::format("it is {} file; save it as PNG or .npy", name));
    }
    file.refuse("it is not a PNG, JPEG, BMP, PNM or .npy file");
}

Image<std::uint8_t> read_grey_image(const std::string& path) {
    return read_image<std::uint8_t>(path);
}

Image<float> read_field(const std::string& path) {
    return read_image<float>(path);
}

Image<Rgb> read_colour_image(const std::string& path) {
    return read_image<Rgb>(path);
}

Samples decode_samples(InputFile& file) {
    if (start_of(file).starts_with(npy_magic)) return decode_npy_samples(file);
    return collect_pixels<std::uint8_t>(file, decode_any);
}

Samples read_samples(const std::string& path) {
    InputFile file(path);
    return decode_samples(file);
}

}  // namespace warpbook
