#include "common/io/bmp_header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "common/io/pixel_sink.hpp"

// After 14 bytes of preamble comes a header whose length tells its version: 12 for OS/2 1.x, 16 to
// 64 for OS/2 2.x, and 40, 52, 56, 108 or 124 for Windows. All but the first begin alike.

namespace warpbook {
namespace {

constexpr std::uint64_t preamble_bytes = 14;

enum Compression : std::uint32_t { plain = 0, rle8 = 1, rle4 = 2, masked = 3, masked_alpha = 6 };

std::uint32_t number_at(InputFile& file, std::uint64_t offset, int bytes) {
    return unpack(file.read(offset, bytes).data(), bytes, ByteOrder::little);
}

// Masks are at the same place whether they are part of the header or follow it.
void read_masks(InputFile& file, BmpHeader& header, int channels) {
    for (int channel = 0; channel < channels; ++channel) {
        const std::uint32_t mask = number_at(file, preamble_bytes + 40 + 4 * channel, 4);
        if (mask != 0 &&
            std::countl_zero(mask) + std::popcount(mask) + std::countr_zero(mask) != 32) {
            refuse_damaged_bmp(file, fmt::format("its colour mask {:#x} has gaps", mask));
        }
        header.masks[channel] = mask;
    }
    if ((header.masks[0] | header.masks[1] | header.masks[2]) == 0) {
        refuse_damaged_bmp(file, "its colour masks are empty");
    }
}

void read_palette(InputFile& file, BmpHeader& header, std::uint64_t offset, int entry_bytes) {
    // The header's count of colours is often 0 or wrong; the room before the pixels is not.
    const std::uint64_t room = (header.data_offset - offset) / entry_bytes;
    const std::uint64_t count = std::min<std::uint64_t>(room, 1U << header.bits);
    if (count == 0) refuse_damaged_bmp(file, "it has no palette");
    for (std::uint64_t i = 0; i < count; ++i) {
        const std::uint32_t colour = number_at(file, offset + i * entry_bytes, 3);
        header.palette.push_back({static_cast<std::uint8_t>(colour >> 16),
                                  static_cast<std::uint8_t>(colour >> 8),
                                  static_cast<std::uint8_t>(colour)});
    }
}

}  // namespace

void refuse_damaged_bmp(const InputFile& file, const std::string& cause) {
    file.refuse("it is a damaged BMP: " + cause);
}

BmpHeader read_bmp_header(InputFile& file) {
    const std::uint32_t length = number_at(file, preamble_bytes, 4);
    if (length < 12 || length > 124 || length % 4 != 0) {
        refuse_damaged_bmp(file, fmt::format("no version has a header of {} bytes", length));
    }
    const auto field = [&](std::uint32_t offset, int bytes) {
        return offset + bytes <= length ? number_at(file, preamble_bytes + offset, bytes) : 0;
    };
    const bool oldest = length == 12;
    const std::int64_t width = static_cast<std::int32_t>(field(4, oldest ? 2 : 4));
    const std::int64_t height = static_cast<std::int32_t>(oldest ? field(6, 2) : field(8, 4));
    if (width < 0) refuse_damaged_bmp(file, "its width is negative");

    BmpHeader header;
    header.width = width;
    header.height = std::abs(height);
    header.top_down = height < 0;
    header.bits = static_cast<int>(field(oldest ? 10 : 14, 2));
    header.data_offset = number_at(file, 10, 4);
    require_readable_size(file, header.width, header.height);

    const int bits = header.bits;
    const std::uint32_t compression = field(16, 4);
    const bool has_masks = (compression == masked || compression == masked_alpha) && bits >= 16;
    header.run_length = (compression == rle8 && bits == 8) || (compression == rle4 && bits == 4);
    const bool known_depth = bits == 24 || (bits <= 32 && std::has_single_bit<unsigned>(bits));
    if (!known_depth || (compression != plain && !has_masks && !header.run_length)) {
        file.refuse(fmt::format(
            "it is a BMP of {} bits a pixel with compression {}, which is not read; save it as PNG",
            bits, compression));
    }
    const std::uint64_t end = preamble_bytes + std::max(length, has_masks ? 52U : 0U);
    if (header.data_offset < end) refuse_damaged_bmp(file, "its pixels start inside its header");

    if (bits <= 8) {
        read_palette(file, header, end, oldest ? 3 : 4);
    } else if (has_masks) {
        read_masks(file, header, length >= 56 || compression == masked_alpha ? 4 : 3);
    } else if (bits == 16) {
        header.masks = {0x7c00, 0x03e0, 0x001f};
    } else {
        header.masks = {0xff0000, 0x00ff00, 0x0000ff};
    }
    return header;
}

}  // namespace warpbook
