// PNM and BMP, whose parsers are ours: random pictures go through encoders written here.

#include <zlib.h>

#include <algorithm>
#include <array>

#include "common/io/output_file.hpp"
#include "common/io/sample_picture.hpp"
#include "tests/io/decode.hpp"
#include "tests/support/process.hpp"

using namespace warpbook;
using namespace std::string_literals;

namespace {

// A file, and the picture that it must give.
struct Specimen {
    Image<Rgb> picture;
    std::string file;
    std::size_t spare_bytes = 0;  // at its end, which may be lost unnoticed
};

// Every eleventh picture is longer than the readers' buffers.
template <class Make>
void check_specimens(int count, Make make) {
    for (int seed = 0; seed < count; ++seed) {
        INFO("seed " << seed);
        Random random(seed);
        const bool large = seed % 11 == 10;
        const Extent size{large ? 9001 : random.integer(1, 11), random.integer(1, 4)};
        const Specimen specimen = make(seed, size, random);
        const auto image = decode<Rgb>(specimen.file);
        CHECK(image.size == size);
        CHECK((image.pixels == specimen.picture.pixels));
        if (!large)
            check_survives_damage(specimen.file, specimen.file.size() - specimen.spare_bytes);
    }
}

// Values of up to 8 bits, the first in the highest bits of a byte.
std::string packed(const std::vector<int>& values, int bits) {
    std::string bytes((values.size() * bits + 7) / 8, '\0');
    for (std::size_t i = 0; i < values.size(); ++i) {
        bytes[i * bits / 8] |= values[i] << (8 - bits - i * bits % 8);
    }
    return bytes;
}

Specimen random_pnm(int seed, Extent size, Random& random) {
    const int kind = seed % 6 + 1;
    const bool bitmap = kind % 3 == 1;
    const int white = bitmap ? 1 : random.integer(1, seed / 6 % 2 ? 255 : 65535);
    const auto gap = [&] {
        return std::array{" ", "\n", "\r\n\t", "# 7 x\n"}[random.integer(0, 3)];
    };
    Specimen pnm{{size, {}}, "P" + std::to_string(kind)};
    const auto write_number = [&](int value) { pnm.file += gap() + std::to_string(value); };
    write_number(size.width);
    write_number(size.height);
    if (!bitmap) write_number(white);
    pnm.file += '\n';
    for (int y = 0; y < size.height; ++y) {
        std::vector<int> row;
        const auto sample = [&] {
            row.push_back(random.integer(0, white));
            return scaled_to_byte(bitmap ? 1 - row.back() : row.back(), white);
        };
        for (int x = 0; x < size.width; ++x) {
            const std::uint8_t first = sample();
            pnm.picture.pixels.push_back(kind % 3 == 0 ? Rgb{first, sample(), sample()}
                                                       : Rgb{first, first, first});
        }
        for (const int value : row) {
            if (kind <= 3) write_number(value);
            if (kind >= 5 && white > 255) pnm.file += static_cast<char>(value >> 8);
            if (kind >= 5) pnm.file += static_cast<char>(value);
        }
        if (kind == 4) pnm.file += packed(row, 1);
        // A last number that has lost some digits is still a number.
        if (kind <= 3) pnm.spare_bytes = std::to_string(row.back()).size() - 1;
    }
    return pnm;
}

std::string little(std::uint32_t value, int bytes = 4) {
    std::string text;
    for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> 8 * i);
    return text;
}

struct BmpKind {
    int header_bytes;
    int bits;
    int compression = 0;
    std::array<std::uint32_t, 3> masks = {0xff0000, 0xff00, 0xff};
};

std::string bmp_head(const BmpKind& kind, Extent size, const std::vector<Rgb>& palette = {}) {
    const bool os2 = kind.header_bytes == 12;
    std::string head = little(kind.header_bytes) + little(size.width, os2 ? 2 : 4) +
                       little(size.height, os2 ? 2 : 4) + little(1, 2) + little(kind.bits, 2) +
                       little(kind.compression) + std::string(12, '\0') + little(palette.size()) +
                       little(0);
    for (const std::uint32_t mask : kind.masks) head += little(kind.compression == 3 ? mask : 0);
    head.resize(std::max(kind.header_bytes, kind.compression == 3 ? 52 : 0));
    for (const Rgb& c : palette) head += little(c.r << 16 | c.g << 8 | c.b, os2 ? 3 : 4);
    return "BM" + std::string(8, '\0') + little(14 + head.size()) + head;
}

// Chooses the runs first, and fills `row` with what they mean.
std::string random_runs(std::vector<int>& row, int width, int bits, int colours, Random& random) {
    std::string bytes;
    while (std::ssize(row) < width) {
        const int count = random.integer(1, std::min<int>(255, width - row.size()));
        const int style = random.integer(0, 3);
        std::vector<int> run(count + 1);
        if (style == 0) {
            bytes += "\0\2"s + little(count, 2);
        } else {
            for (int& index : run) index = random.integer(0, colours - 1);
        }
        if (style >= 2 && count >= 3) {
            bytes += little(count << 8, 2) + packed({run.begin(), run.end() - 1}, bits);
            bytes.resize(bytes.size() + bytes.size() % 2);
        } else if (style != 0) {
            for (int i = 0; i < count; ++i) run[i] = run[i % (8 / bits)];
            bytes += little(count, 1) + packed(run, bits)[0];
        }
        row.insert(row.end(), run.begin(), run.end() - 1);
    }
    return bytes + "\0\0"s;
}

constexpr BmpKind bmp_kinds[] = {
    {12, 1},
    {12, 8},
    {12, 24},
    {16, 4},
    {64, 8},
    {40, 1},
    {40, 2},
    {108, 4},
    {124, 8},
    {40, 8, 1},
    {40, 4, 2},
    {40, 24},
    {40, 32},
    {40, 16, 0, {0x7c00, 0x3e0, 0x1f}},
    {40, 16, 3, {0xf800, 0x7e0, 0x1f}},
    {56, 16, 3, {0xf, 0xf0, 0xf00}},
    {124, 32, 3, {0xffc00000, 0x3ff000, 0xffc}},
};

Specimen random_bmp(int seed, Extent size, Random& random) {
    const BmpKind& kind = bmp_kinds[seed % std::size(bmp_kinds)];
    const bool runs = kind.compression == 1 || kind.compression == 2;
    const bool top_down = kind.header_bytes > 12 && random.integer(0, 1) == 1;
    const auto byte = [&] { return static_cast<std::uint8_t>(random.bits()); };
    std::vector<Rgb> palette(kind.bits <= 8 ? random.integer(2, std::min(1 << kind.bits, 20)) : 0);
    for (Rgb& colour : palette) colour = {byte(), byte(), byte()};
    const int colours = palette.size();
    Specimen bmp{{size, {}},
                 bmp_head(kind, {size.width, top_down ? -size.height : size.height}, palette)};
    for (int y = 0; y < size.height; ++y) {
        std::vector<int> indices;
        std::vector<Rgb> row;
        std::string bytes;
        if (runs) bytes = random_runs(indices, size.width, kind.bits, colours, random);
        for (int x = 0; !runs && x < size.width; ++x) {
            if (colours > 0) {
                indices.push_back(random.integer(0, colours - 1));
                continue;
            }
            const std::uint32_t pixel = random.bits();
            const auto level = [&](int i) {
                return scaled_to_byte(pixel & kind.masks[i], kind.masks[i]);
            };
            row.push_back({level(0), level(1), level(2)});
            bytes += little(pixel, kind.bits / 8);
        }
        if (colours > 0 && !runs) bytes = packed(indices, kind.bits);
        for (const int index : indices) row.push_back(palette[index]);
        bmp.spare_bytes = runs ? 0 : -bytes.size() % 4;
        bmp.file += bytes + std::string(bmp.spare_bytes, '\0');
        std::vector<Rgb>& pixels = bmp.picture.pixels;
        pixels.insert(top_down ? pixels.end() : pixels.begin(), row.begin(), row.end());
    }
    return bmp;
}

}  // namespace

TEST_CASE("random PNM files read back, and survive damage") {
    check_specimens(66, random_pnm);
}

TEST_CASE("random BMP files read back, and survive damage") {
    check_specimens(3 * std::size(bmp_kinds), random_bmp);
}

TEST_CASE("a PNM's header ends at one space, or at a Windows line end") {
    CHECK(decode("P5 2 1 255\n\n#").pixels == Bytes{10, 35});
    CHECK(decode("P5 2 1 255\r\n#").pixels == Bytes{10, 35});
    CHECK(decode("P5\r\n2 1\r\n255\r\nAB").pixels == Bytes{65, 66});
    CHECK(decode("P5 2 1 255# made by hand\nAB").pixels == Bytes{65, 66});
    CHECK(decode("P1 3 1 010").pixels == Bytes{255, 0, 255});
    CHECK(decode<float>("P5 1 1 1000 \x01\x02").pixels[0] == 0.258f);
}

TEST_CASE("what an RLE bitmap skips has the first colour") {
    const std::string head = bmp_head({40, 8, 1}, {3, -4}, {{5, 5, 5}, {9, 9, 9}});
    CHECK(decode(head + "\4\1\0\0"
                        "\0\2\1\1"
                        "\1\1\0\1"s)
              .pixels == Bytes{9, 9, 9, 5, 5, 5, 5, 9, 5, 5, 5, 5});
    CHECK_THROWS_WITH(decode(head + "\1\2\0\1"s), mentions("colour 2 of a palette of 2"));
}

TEST_CASE("a bad PNM or BMP is refused with the cause") {
    CHECK_THROWS_WITH(decode("P2 1 1 15 16"), mentions("16, above its maxval of 15"));
    CHECK_THROWS_WITH(decode("P2 2 1 15 1.5"), mentions("byte 11"));
    CHECK_THROWS_WITH(decode("P5 1 1 65536 ab"), mentions("maxval is 65536"));
    CHECK_THROWS_WITH(decode("P5 18446744073709551617 1 255 a"), mentions("too many digits"));
    CHECK_THROWS_WITH(decode("P6 16385 16384 255 "), mentions("too large"));
    CHECK_THROWS_WITH(decode("P6 16384 16384 255 "), mentions("truncated"));
    CHECK_THROWS_WITH(decode(bmp_head({40, 24}, {16385, 16384})), mentions("too large"));
    CHECK_THROWS_WITH(decode(bmp_head({40, 24}, {16384, 16384})), mentions("truncated"));
    CHECK_THROWS_WITH(decode(bmp_head({40, 8}, {1, 1})), mentions("no palette"));
    CHECK_THROWS_WITH(decode(bmp_head({40, 0, 4}, {1, 1})), mentions("compression 4"));
    CHECK_THROWS_WITH(decode(bmp_head({40, 16, 3, {5, 2, 8}}, {1, 1})), mentions("0x5 has gaps"));
}

TEST_CASE("other formats are refused by name") {
    CHECK_THROWS_WITH(decode("GIF89a"), mentions("'sample': it is a GIF"));
    CHECK_THROWS_WITH(decode("MM\0*"s), mentions("TIFF"));
    CHECK_THROWS_WITH(decode("RIFF1234WEBPVP8 "), mentions("WebP"));
    CHECK_THROWS_WITH(decode("\0\0\0\x18"
                             "ftypheic"s),
                      mentions("HEIC"));
    CHECK_THROWS_WITH(decode("hello"), mentions("not a PNG, JPEG, BMP, PNM or .npy"));
}

TEST_CASE("an image's path may hold spaces and Chinese, and a wrong extension") {
    const ScratchFolder folder;
    const std::string path = folder.file("我的 照片.jpg");
    OutputFile file(path);
    file.write("P2 2 1 15 0 15\n");
    file.commit();
    CHECK(read_grey_image(path).pixels == Bytes{0, 255});
    CHECK(std::get<0>(read_samples(path)).pixels == Bytes{0, 255});
}

TEST_CASE("the sample picture is the same everywhere, and lumpy like a photograph") {
    const Bytes pixels = sample_picture({1024, 768}, 1).pixels;
    CHECK(crc32(0, pixels.data(), pixels.size()) == 0x3105bc24);
    CHECK((sample_picture({1024, 768}, 2).pixels != pixels));
    std::array<std::size_t, 256> counts = {};
    for (const std::uint8_t pixel : pixels) ++counts[pixel];
    CHECK(std::ranges::count(counts, 0) < 32);
    CHECK(*std::ranges::max_element(counts) > 3 * pixels.size() / 256);
    for (const Extent size : {Extent{1, 1}, {17, 33}, {32768, 1}, {1, 32768}}) {
        CHECK(sample_picture(size, 3).pixels.size() == size.area());
    }
}

TEST_CASE("a BMP with an alpha mask gets a background") {
    std::string head = bmp_head({124, 32, 3}, {2, 1});
    head.replace(14 + 52, 4, little(0xff000000));
    CHECK(decode(head + little(0xff000000) + little(0)).pixels == Bytes{0, 255});
    CHECK(decode(head + little(0x070707) + little(0)).pixels == Bytes{7, 0});
}
