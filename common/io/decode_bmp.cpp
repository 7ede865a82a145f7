#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "common/io/bmp_header.hpp"
#include "common/io/byte_stream.hpp"
#include "common/io/decoders.hpp"

namespace warpbook {
namespace {

// The bits of `pixel` under `mask`, scaled to 0..255 and rounded.
std::uint8_t masked_level(std::uint32_t pixel, std::uint32_t mask) {
    if (mask == 0) return 0;
    const int shift = std::countr_zero(mask);
    const std::uint64_t level = (pixel & mask) >> shift;
    const std::uint64_t white = mask >> shift;
    return white == 255 ? level : (level * 255 + white / 2) / white;
}

class BmpDecoder {
public:
    BmpDecoder(InputFile& file, PixelSink& sink)
        : file_(file),
          sink_(sink),
          header_(read_bmp_header(file)),
          stream_(file, header_.data_offset),
          // Rows stored from the bottom up are what EXIF calls orientation 4.
          raster_{.width = header_.width,
                  .height = header_.height,
                  .channels = header_.masks[3] != 0 ? 4 : 3,
                  .orientation = header_.top_down ? 1 : 4} {}

    void decode() { header_.run_length ? read_runs() : read_rows(); }

private:
    void read_rows() {
        const int bits = header_.bits;
        const std::uint64_t row_bytes = (header_.width * bits + 7) / 8;
        const std::uint64_t padding = -row_bytes % 4;
        // Some programs leave the last row unpadded.
        file_.require(header_.data_offset, (row_bytes + padding) * header_.height - padding);
        sink_.begin(raster_);
        for (std::size_t y = 0; y < header_.height; ++y) {
            for (std::uint64_t i = 0; y > 0 && i < padding; ++i) stream_.next();
            put_row<std::uint8_t>(sink_, raster_, y, [&](std::size_t x, std::uint8_t* rgb) {
                if (bits <= 8) return look_up(packed_index(x), rgb);
                std::uint32_t pixel = 0;
                for (int bit = 0; bit < bits; bit += 8) pixel |= unsigned{stream_.next()} << bit;
                for (int i = 0; i < raster_.channels; ++i) {
                    rgb[i] = masked_level(pixel, header_.masks[i]);
                }
            });
        }
    }

    // Index number `i` of a sequence that is packed into bytes, leftmost in the highest bits.
    unsigned packed_index(std::size_t i) {
        if (i * header_.bits % 8 == 0) packed_ = stream_.next();
        return index_in(packed_, i);
    }

    [[nodiscard]] unsigned index_in(unsigned byte, std::size_t i) const {
        return (byte << (i * header_.bits % 8) & 255) >> (8 - header_.bits);
    }

    void look_up(unsigned index, std::uint8_t* rgb) const {
        if (index >= header_.palette.size()) {
            refuse_damaged_bmp(file_, fmt::format("it uses colour {} of a palette of {}", index,
                                                  header_.palette.size()));
        }
        const Rgb colour = header_.palette[index];
        rgb[0] = colour.r;
        rgb[1] = colour.g;
        rgb[2] = colour.b;
    }

    // RLE4 and RLE8 are pairs of bytes: a count and what to repeat, or else 0 and a command.
    void read_runs() {
        enum Command { end_row, end_picture, jump };
        file_.require(header_.data_offset, 2);
        sink_.begin(raster_);
        while (y_ < header_.height) {
            const unsigned count = stream_.next();
            const unsigned value = stream_.next();
            if (count > 0) {
                put_run(count, [&](std::size_t i) { return index_in(value, i); });
            } else if (value == end_row) {
                skip_to(0, y_ + 1);
            } else if (value == end_picture) {
                skip_to(0, header_.height);
            } else if (value == jump) {
                const unsigned right = stream_.next();
                skip_to(x_ + right, y_ + stream_.next());
            } else {  // so many indices as they are, padded to an even number of bytes
                put_run(value, [&](std::size_t i) { return packed_index(i); });
                if ((stream_.offset() - header_.data_offset) % 2 != 0) stream_.next();
            }
        }
    }

    // At most 255 pixels. Those past the row's end are dropped: some programs encode its padding.
    template <class IndexOf>
    void put_run(std::size_t count, IndexOf index_of) {
        std::uint8_t rgb[255 * 3];
        const std::size_t kept = std::min<std::size_t>(count, header_.width - x_);
        for (std::size_t i = 0; i < count; ++i) {
            const unsigned index = index_of(i);
            if (i < kept) look_up(index, &rgb[3 * i]);
        }
        if (kept > 0) sink_.put({.x = x_, .y = y_, .count = kept}, rgb);
        x_ += kept;
    }

    // Pixels that the file skips get the palette's first colour.
    void skip_to(std::size_t x, std::size_t y) {
        for (; y_ < header_.height; ++y_, x_ = 0) {
            const std::size_t end =
                y_ < y ? header_.width : std::min<std::size_t>(x, header_.width);
            while (x_ < end) {
                put_run(std::min<std::size_t>(end - x_, 255), [](std::size_t) { return 0U; });
            }
            if (y_ == y) return;
        }
    }

    InputFile& file_;
    PixelSink& sink_;
    BmpHeader header_;
    ByteStream stream_;
    Raster raster_;
    unsigned packed_ = 0;
    std::size_t x_ = 0;  // where the next run goes
    std::size_t y_ = 0;
};

}  // namespace

void decode_bmp(InputFile& file, PixelSink& sink) {
    BmpDecoder(file, sink).decode();
}

}  // namespace warpbook
