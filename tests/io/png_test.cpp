#include <zlib.h>

#include <filesystem>

#include "common/io/png_writer.hpp"
#include "tests/io/decode.hpp"
#include "tests/support/process.hpp"

using namespace warpbook;
using namespace std::string_literals;

namespace {

std::string big_endian(std::uint32_t value) {
    return {char(value >> 24), char(value >> 16), char(value >> 8), char(value)};
}

std::string chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return big_endian(data.size()) + body +
           big_endian(crc32(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

enum ColourType : char { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

struct Png {
    Extent size;
    char depth = 8;
    ColourType colour = grey;
    std::vector<Bytes> rows = {};
    std::string before_pixels = {};
    std::string after_pixels = {};
    bool interlaced = false;

    [[nodiscard]] std::string bytes() const {
        Bytes raw;
        for (const Bytes& row : rows) {
            raw.push_back(0);  // no filter
            raw.insert(raw.end(), row.begin(), row.end());
        }
        uLongf length = compressBound(raw.size());
        std::string packed(length, '\0');
        compress(reinterpret_cast<Bytef*>(packed.data()), &length, raw.data(), raw.size());
        const std::string header = big_endian(size.width) + big_endian(size.height) +
                                   std::string{depth, colour, 0, 0, interlaced};
        return "\x89PNG\r\n\x1a\n" + chunk("IHDR", header) + before_pixels +
               chunk("IDAT", packed.substr(0, length)) + after_pixels + chunk("IEND", "");
    }
};

Bytes grey_of(const Png& png) {
    return decode(png.bytes()).pixels;
}

}  // namespace

TEST_CASE("colour becomes rounded grey, whatever its gamma") {
    const Png png{{4, 1},
                  8,
                  rgb,
                  {{255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 250}},
                  chunk("gAMA", big_endian(100000))};
    CHECK(grey_of(png) == Bytes{76, 150, 29, 29});  // the last is 28.5 exactly
    CHECK(decode<Rgb>(png.bytes()).pixels[1] == Rgb{0, 255, 0});
}

TEST_CASE("transparent pixels show white behind a dark picture, and black behind a light one") {
    const Png black_logo{{3, 1}, 8, rgba, {{0, 0, 0, 255, 0, 0, 0, 51, 0, 0, 0, 0}}};
    CHECK(grey_of(black_logo) == Bytes{0, 204, 255});
    CHECK(decode<float>(black_logo.bytes()).pixels == std::vector<float>{0, 0.8f, 1});
    CHECK(decode<Rgb>(black_logo.bytes()).pixels[2] == Rgb{255, 255, 255});
    CHECK(grey_of({{3, 1}, 8, grey_alpha, {{255, 255, 255, 51, 255, 0}}}) == Bytes{255, 51, 0});
    CHECK(grey_of({{2, 1}, 16, grey_alpha, {{0, 0, 255, 255, 0, 0, 0, 0}}}) == Bytes{0, 255});
    // Only what can be seen decides: these hidden pixels are white, and outnumber the dark one.
    CHECK(grey_of({{3, 1}, 8, grey_alpha, {{9, 255, 200, 0, 200, 0}}}) == Bytes{9, 255, 255});
    // One grey level may be marked as transparent.
    CHECK(grey_of({{2, 1}, 8, grey, {{200, 99}}, chunk("tRNS", "\0\x63"s)}) == Bytes{200, 0});
    // An alpha that hides everything was never filled in.
    CHECK(grey_of({{2, 1}, 8, grey_alpha, {{10, 0, 20, 0}}}) == Bytes{10, 20});
}

TEST_CASE("PNG samples of every depth scale to bytes") {
    CHECK(grey_of({{3, 1}, 1, grey, {{0b10100000}}}) == Bytes{255, 0, 255});
    CHECK(grey_of({{4, 1}, 2, grey, {{0b00011011}}}) == Bytes{0, 85, 170, 255});
    CHECK(grey_of({{2, 1}, 4, grey, {{0x1e}}}) == Bytes{17, 238});
    CHECK(grey_of({{3, 1}, 16, grey, {{0, 128, 0, 129, 255, 0}}}) == Bytes{0, 1, 254});
    const std::string colours = chunk("PLTE", "\xff\0\0\7\7\7"s) + chunk("tRNS", "\0"s);
    CHECK(grey_of({{2, 1}, 1, palette, {{0b10000000}}, colours}) == Bytes{7, 255});
}

TEST_CASE("a field keeps all 16 bits of a PNG") {
    const Png png{{3, 1}, 16, grey, {{0, 1, 0x12, 0x34, 255, 255}}};
    CHECK(decode<float>(png.bytes()).pixels ==
          std::vector<float>{1 / 65535.0f, 0x1234 / 65535.0f, 1});
}

TEST_CASE("an interlaced PNG is put together") {
    Png png{{3, 3}, 8, grey, {{1}, {3}, {7, 9}, {2}, {8}, {4, 5, 6}}};
    png.interlaced = true;
    CHECK(grey_of(png) == Bytes{1, 2, 3, 4, 5, 6, 7, 8, 9});
}

TEST_CASE("EXIF orientation is applied, before or after the pixels") {
    const Bytes upright[] = {{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1},
                             {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3},
                             {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
    for (char turn = 1; turn <= 8; ++turn) {
        INFO("orientation " << int{turn});
        Png early{{3, 2}, 8, grey, {{1, 2, 3}, {4, 5, 6}}};
        Png late = early;
        early.before_pixels =
            chunk("eXIf", "MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0"s + turn + "\0\0"s);
        late.after_pixels =
            chunk("eXIf", "II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0"s + turn + "\0\0\0"s);
        CHECK(grey_of(early) == upright[turn - 1]);
        CHECK(grey_of(late) == upright[turn - 1]);
        CHECK(decode(late.bytes()).size == (turn <= 4 ? Extent{3, 2} : Extent{2, 3}));
    }
    CHECK(exif_orientation("II*\0\xff\xff\xff\xff"s) == 1);
}

TEST_CASE("a damaged or oversized PNG is refused") {
    const std::string good = Png{{2, 1}, 8, rgb, {{1, 2, 3, 4, 5, 6}}}.bytes();
    check_survives_damage(good, good.size() - 4);
    CHECK_THROWS_WITH(decode(good.substr(0, 50)), mentions("'sample': it is truncated"));
    std::string wrong_checksum = good;
    wrong_checksum[good.size() - 13] ^= 1;
    CHECK_THROWS_WITH(decode(wrong_checksum), mentions("damaged PNG"));
    CHECK_THROWS_WITH(grey_of({{1, 2}, 8, grey, {{1}}}), mentions("damaged PNG"));
    CHECK_THROWS_WITH(grey_of({{1, 1}, 3, grey, {{1}}}), mentions("damaged PNG"));
    CHECK_THROWS_WITH(grey_of({{1, 1}, 8, palette, {{0}}}), mentions("damaged PNG"));
    CHECK_THROWS_WITH(grey_of({{16384, 16385}}), mentions("too large"));
    CHECK_THROWS_WITH(grey_of({{16384, 16384}}), mentions("cannot hold 16384x16384"));
}

TEST_CASE("what is not an image is refused by name") {
    const ScratchFolder folder;
    CHECK_THROWS_WITH(read_field(folder.file("a.png")), mentions("a.png': No such file"));
    CHECK_THROWS_WITH(read_field(folder.path()), mentions("is a directory"));
    CHECK_THROWS_WITH(read_field(folder.write("b.png", "")), mentions("is empty"));
    CHECK_THROWS_WITH(read_field(folder.write("c.png", "GIF89a")), mentions("is a GIF"));
    CHECK_THROWS_AS(read_field(folder.write("d.png", "words")), InputError);
}

TEST_CASE("a written PNG reads back, whatever its shape and name") {
    const ScratchFolder folder;
    const Extent size =
        GENERATE(Extent{1, 1}, Extent{17, 33}, Extent{1000003, 1}, Extent{1, 1000003});
    Bytes pixels(size.area());
    for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = i * i % 251;
    write_png(folder.file("picture.npy"), size, 1, pixels.data());
    const auto image = read_grey_image(folder.file("picture.npy"));
    CHECK(image.size == size);
    CHECK((image.pixels == pixels));
}

TEST_CASE("a PNG is written in pieces and appears only when whole") {
    const ScratchFolder folder;
    const std::string path = folder.file("a.png");
    const Bytes rows{1, 2, 3, 4, 5, 6};
    PngWriter writer(path, {1, 2}, 3);
    writer.write_rows(rows.data(), 1);
    CHECK_THROWS_AS(writer.commit(), Failure);
    CHECK_THROWS_AS(writer.write_rows(rows.data(), 2), Failure);
    CHECK_FALSE(std::filesystem::exists(path));
    writer.write_rows(&rows[3], 1);
    writer.commit();
    CHECK(read_colour_image(path).pixels == std::vector<Rgb>{{1, 2, 3}, {4, 5, 6}});
}
