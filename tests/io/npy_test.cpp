#include "common/io/npy.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tests/io/decode.hpp"
#include "tests/support/process.hpp"

using namespace warpbook;
using namespace std::string_literals;
using Floats = std::vector<float>;

namespace {

template <class T>
std::string npy(const std::string& type, const std::string& shape, const std::vector<T>& values,
                bool fortran = false, char version = 1) {
    const std::string header = "{'descr': '" + type +
                               "', 'fortran_order': " + (fortran ? "True" : "False") +
                               ", 'shape': (" + shape + "), }\n";
    std::string file = "\x93NUMPY"s + version + '\0' + static_cast<char>(header.size());
    file += std::string(version == 1 ? 1 : 3, '\0') + header;
    for (const T& value : values) {
        std::string bytes(reinterpret_cast<const char*>(&value), sizeof value);
        if (type[0] == '>') std::ranges::reverse(bytes);
        file += bytes;
    }
    return file;
}

template <class T>
void check_numbers(const std::string& type, T first, T second) {
    for (const char* order : {"<", ">"}) {
        INFO(order << type);
        CHECK(decode<float>(npy<T>(order + type, "1, 2", {first, second})).pixels ==
              Floats{static_cast<float>(first), static_cast<float>(second)});
    }
}

template <class T>
void check_round_trip(const std::string& type, int seed) {
    Random random(seed);
    const int width = random.integer(1, 9);
    const int height = random.integer(1, 9);
    const int channels = random.integer(3, 4);
    const bool fortran = random.integer(0, 1) == 1;
    std::vector<T> values(width * height * channels);
    std::vector<Rgb> expected;
    for (int i = 0; i < width * height; ++i) {
        const auto sample = [&](int channel) {
            const auto level = static_cast<std::uint8_t>(random.bits());
            const int down_columns = (channel * width + i % width) * height + i / width;
            values[fortran ? down_columns : i * channels + channel] = level;
            return level;
        };
        expected.push_back({sample(0), sample(1), sample(2)});
    }
    const std::string shape =
        std::to_string(height) + ", " + std::to_string(width) + ", " + std::to_string(channels);
    const auto image = decode<Rgb>(npy((seed % 2 ? "<" : ">") + type, shape, values, fortran));
    CHECK(image.size == Extent{width, height});
    CHECK((image.pixels == expected));
}

}  // namespace

TEST_CASE("a field holds the numbers of every dtype and byte order") {
    check_numbers<std::uint8_t>("b1", 0, 1);
    check_numbers<std::uint8_t>("u1", 1, 200);
    check_numbers<std::uint16_t>("u2", 1, 60000);
    check_numbers<std::uint32_t>("u4", 1, 4000000000);
    check_numbers<std::uint64_t>("u8", 1, 1ULL << 63);
    check_numbers<std::int8_t>("i1", 1, -100);
    check_numbers<std::int16_t>("i2", 1, -30000);
    check_numbers<std::int32_t>("i4", 1, -70000);
    check_numbers<std::int64_t>("i8", 1, -5000000000);
    check_numbers<float>("f4", 0.1f, -3e30f);
    check_numbers<double>("f8", 0.1, -3e30);
    CHECK(decode<float>(npy<std::uint16_t>(">f2", "1, 4", {0x3e00, 0xfbff, 1, 0x7c00})).pixels ==
          Floats{1.5f, -65504, 0x1p-24f, INFINITY});
}

TEST_CASE("every .npy version and both orders give the same picture") {
    const char version = GENERATE(1, 2, 3);
    const auto plain = decode(npy("|u1", "2, 3", Bytes{1, 4, 2, 5, 3, 6}, true, version));
    CHECK(plain.size == Extent{3, 2});
    CHECK(plain.pixels == Bytes{1, 2, 3, 4, 5, 6});
    for (const bool fortran : {false, true}) {
        const Bytes values =
            fortran ? Bytes{1, 4, 2, 5, 3, 6, 255, 255} : Bytes{1, 2, 3, 255, 4, 5, 6, 255};
        CHECK(decode<Rgb>(npy("|u1", "1L, 2L, 4L", values, fortran, version)).pixels ==
              std::vector<Rgb>{{1, 2, 3}, {4, 5, 6}});
    }
}

TEST_CASE("each dtype has its scale as a picture") {
    CHECK(decode(npy("|b1", "1, 2", Bytes{0, 1})).pixels == Bytes{0, 255});
    CHECK(decode(npy<std::uint16_t>("<u2", "1, 2", {257, 65535})).pixels == Bytes{1, 255});
    CHECK(decode(npy<std::int64_t>("<i8", "1, 2, 1", {7, 255})).pixels == Bytes{7, 255});
    CHECK(decode(npy("<f4", "1, 2", Floats{0.5f, 1.0000001f})).pixels == Bytes{128, 255});
    CHECK(decode(npy("<f4", "1, 2, 4", Floats{1, 1, 1, 255, 0, 0, 0, NAN})).pixels ==
          Bytes{255, 0});
}

TEST_CASE("a picture in 0..255 reads the same in any dtype, order and shape") {
    for (int seed = 0; seed < 20; ++seed) {
        INFO("seed " << seed);
        check_round_trip<std::uint8_t>("u1", seed);
        check_round_trip<std::uint16_t>("u2", seed);
        check_round_trip<std::int16_t>("i2", seed);
        check_round_trip<std::uint32_t>("u4", seed);
        check_round_trip<std::int64_t>("i8", seed);
        check_round_trip<float>("f4", seed);
        check_round_trip<double>("f8", seed);
    }
}

TEST_CASE("an array whose range fits no custom is refused with advice") {
    CHECK_THROWS_WITH(decode(npy<int>("<i4", "2,", {3, 256})), mentions("span 3..256"));
    CHECK_THROWS_WITH(decode(npy<std::uint16_t>("<u2", "2,", {0, 4095})), mentions("rescale"));
    CHECK_THROWS_WITH(decode(npy("<f4", "2,", Floats{0, 1.2f})), mentions("0..1 or 0..255"));
    CHECK_THROWS_WITH(decode(npy("<f4", "2,", Floats{-1, 1})), mentions("span -1..1"));
    CHECK_THROWS_WITH(decode(npy("<f4", "2,", Floats{0, INFINITY})), mentions("inf"));
    CHECK_THROWS_WITH(decode(npy("<f4", "1, 1", Floats{NAN})), mentions("nan_to_num"));
}

TEST_CASE("a histogram's samples are floats as they are, or else grey") {
    const auto samples = [](const std::string& bytes) {
        InputFile file("sample", bytes);
        return decode_samples(file);
    };
    const auto floats = std::get<Image<float>>(
        samples(npy<double>(">f8", "6,", {0.5, -3, 0.1, 199.9999999, 1e300, NAN})));
    REQUIRE(floats.size == Extent{6, 1});
    CHECK(Floats(floats.pixels.begin(), floats.pixels.end() - 1) ==
          Floats{0.5f, -3, 0.1f, std::nextafter(200.0f, 0.0f), INFINITY});
    CHECK(std::isnan(floats.pixels[5]));
    CHECK(std::get<0>(samples(npy<std::int64_t>("<i8", "2,", {1, 9}))).pixels == Bytes{1, 9});
    CHECK(std::get<0>(samples("P2 1 1 255 7")).pixels == Bytes{7});

    const std::string unit = npy("<f4", "3,", Floats{0, 0.2f, 1});
    CHECK(std::get<0>(samples(unit)).pixels == Bytes{0, 51, 255});
    CHECK(std::get<0>(samples(unit)).pixels == decode(unit).pixels);
    CHECK(std::get<0>(samples(npy("<f4", "2,", Floats{NAN, 0.2f}))).pixels == Bytes{0, 51});
    CHECK_THROWS_WITH(samples(npy("<f4", "2,", Floats{-1, 1})), mentions("span -1..1"));
}

TEST_CASE("an array's fourth channel is its alpha, on a scale of its own") {
    const std::string bytes = npy("|u1", "1, 2, 4", Bytes{0, 0, 0, 255, 0, 0, 0, 0});
    CHECK(decode(bytes).pixels == Bytes{0, 255});
    CHECK(decode<float>(bytes).pixels == Floats{0, 255});
    CHECK(decode(npy("<f4", "1, 2, 4", Floats{0, 0, 0, 1, 0, 0, 0, 0.2f})).pixels == Bytes{0, 204});
    CHECK(decode(npy("<f4", "1, 2, 4", Floats{200, 200, 200, 1, 200, 200, 200, 0.5f})).pixels ==
          Bytes{200, 100});
    CHECK(decode<float>(npy("<f4", "1, 1, 4", Floats{-500, -500, -500, 1})).pixels == Floats{-500});
}

TEST_CASE("a .npy that is no picture is refused with the cause") {
    const Bytes none;
    CHECK_THROWS_WITH(decode(npy("|u1", "", none)), mentions("shape is ()"));
    CHECK_THROWS_WITH(decode(npy("|u1", "3, 8, 8", none)), mentions("shape is (3, 8, 8)"));
    CHECK_THROWS_WITH(decode(npy("|u1", "0, 4", none)), mentions("no pixels"));
    CHECK_THROWS_WITH(decode(npy("<c8", "1, 1", none)), mentions("dtype is 'c8'"));
    CHECK_THROWS_WITH(decode(npy("<f8", "16384, 16384", none)), mentions("truncated"));
    CHECK_THROWS_WITH(decode(npy("|u1", "4294967296, 4294967296", none)), mentions("too large"));
    CHECK_THROWS_WITH(decode<float>(npy<double>("<f8", "1, 1", {1e300})), mentions("float32"));
    const std::string good = npy("<f4", "2, 1", Floats{0, 1});
    check_survives_damage(good, good.size());
}

TEST_CASE("an image can come through a pipe") {
    const std::string bytes = npy("|u1", "1, 2", Bytes{8, 9});
    int ends[2];
    REQUIRE(pipe(ends) == 0);
    REQUIRE(write(ends[1], bytes.data(), bytes.size()) == std::ssize(bytes));
    close(ends[1]);
    CHECK(read_grey_image("/dev/fd/" + std::to_string(ends[0])).pixels == Bytes{8, 9});
    close(ends[0]);
}

TEST_CASE("a written .npy has NumPy's layout") {
    const ScratchFolder folder;
    const std::uint32_t counts[] = {1, 258};
    write_npy(folder.file("a.npy"), {2}, counts);
    CHECK(read_whole_file(folder.file("a.npy")) ==
          "\x93NUMPY\1\0\x76\0{'descr': '<u4', 'fortran_order': False, 'shape': (2,), }"s +
              std::string(60, ' ') + "\n\1\0\0\0\2\1\0\0"s);
}

TEST_CASE("a .npy is written in pieces that must fill its shape") {
    const ScratchFolder folder;
    Floats values(301 * 127);
    std::iota(values.begin(), values.end(), -5.0f);
    NpyWriter<float> writer(folder.file("a.npy"), {301, 127});
    writer.write(values.data(), 100);
    CHECK_THROWS_AS(writer.commit(), Failure);
    CHECK_THROWS_AS(writer.write(values.data(), values.size()), Failure);
    writer.write(&values[100], values.size() - 100);
    writer.commit();
    const auto field = read_field(folder.file("a.npy"));
    CHECK(field.size == Extent{127, 301});
    CHECK((field.pixels == values));
}
