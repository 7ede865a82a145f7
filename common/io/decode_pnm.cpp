#include <fmt/core.h>

#include "common/io/byte_stream.hpp"
#include "common/io/decoders.hpp"

// P1, P2 and P3 are bitmaps, grey and RGB written as decimal text; P4, P5 and P6 are the same in
// binary. The header is text in all six: the width, the height and, except for a bitmap, white.

namespace warpbook {
namespace {

bool is_pnm_space(int byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

bool is_pnm_digit(int byte) {
    return byte >= '0' && byte <= '9';
}

class PnmDecoder {
public:
    explicit PnmDecoder(InputFile& file)
        : file_(file), stream_(file, 2), kind_(file.read(1, 1)[0] - '0') {}

    void decode(PixelSink& sink) {
        read_header();
        sink.begin(raster_);
        const auto put_rows = [&](auto next_sample) {
            for (std::size_t y = 0; y < raster_.height; ++y) {
                put_row<std::uint16_t>(sink, raster_, y, [&](std::size_t x, std::uint16_t* pixel) {
                    for (int i = 0; i < raster_.channels; ++i) pixel[i] = checked(next_sample(x));
                });
            }
        };
        // In a bitmap 1 is ink, and so black.
        if (kind_ == 1) {
            put_rows([&](std::size_t) { return 1 - text_bit(); });
        } else if (kind_ <= 3) {
            put_rows([&](std::size_t) { return number(); });
        } else if (kind_ == 4) {
            unsigned bits = 0;
            put_rows([&](std::size_t x) {
                if (x % 8 == 0) bits = stream_.next();
                return ~bits >> (7 - x % 8) & 1;
            });
        } else if (raster_.white < 256) {
            put_rows([&](std::size_t) { return stream_.next(); });
        } else {
            put_rows([&](std::size_t) {
                const unsigned high = stream_.next();
                return high << 8 | stream_.next();
            });
        }
    }

private:
    void read_header() {
        raster_.channels = kind_ % 3 == 0 ? 3 : 1;
        raster_.width = number();
        raster_.height = number();
        require_readable_size(file_, raster_.width, raster_.height);
        const std::uint64_t white = kind_ % 3 == 1 ? 1 : number();
        if (white < 1 || white > 65535) {
            damaged(fmt::format("its maxval is {}, not 1 to 65535", white));
        }
        raster_.white = white;

        const std::uint64_t samples = raster_.width * raster_.height * raster_.channels;
        if (kind_ <= 3) return file_.require(stream_.offset(), samples);
        const std::uint64_t bytes =
            kind_ == 4 ? (raster_.width + 7) / 8 * raster_.height : samples * (white < 256 ? 1 : 2);
        // Exactly one space ends the header, since the first pixel may look like another. Only the
        // file's length can tell a Windows line end from a first pixel of 10.
        if (stream_.peek() == '#') skip_comment();
        const int space = stream_.next();
        if (space == '\r' && stream_.peek() == '\n' && file_.size() > stream_.offset() + bytes) {
            stream_.next();
        }
        file_.require(stream_.offset(), bytes);
    }

    void skip_comment() {
        while (stream_.peek() != '\n' && stream_.peek() != '\r') stream_.next();
    }

    void find_digit() {
        while (!is_pnm_digit(stream_.peek())) {
            require_gap();
            if (stream_.next() == '#') skip_comment();
        }
    }

    void require_gap() {
        if (is_pnm_space(stream_.peek()) || stream_.peek() == '#') return;
        damaged(fmt::format("byte {} is not part of a whole number", stream_.offset()));
    }

    std::uint64_t number() {
        find_digit();
        std::uint64_t value = 0;
        while (!stream_.at_end() && is_pnm_digit(stream_.peek())) {
            if (value >> 59 != 0) damaged("a number has too many digits");
            value = value * 10 + (stream_.next() - '0');
        }
        if (!stream_.at_end()) require_gap();
        return value;
    }

    // P1 needs no spaces between its digits.
    unsigned text_bit() {
        find_digit();
        return checked(stream_.next() - '0');
    }

    std::uint16_t checked(std::uint64_t sample) const {
        if (sample > raster_.white) refuse_sample(sample);
        return sample;
    }

    [[noreturn]] void refuse_sample(std::uint64_t sample) const {
        damaged(fmt::format("it holds {}, above its maxval of {}", sample, raster_.white));
    }

    [[noreturn]] void damaged(const std::string& cause) const {
        file_.refuse("it is a damaged PNM: " + cause);
    }

    InputFile& file_;
    ByteStream stream_;
    int kind_;
    Raster raster_;
};

}  // namespace

void decode_pnm(InputFile& file, PixelSink& sink) {
    PnmDecoder(file).decode(sink);
}

}  // namespace warpbook
