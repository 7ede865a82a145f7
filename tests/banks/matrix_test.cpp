#include <cmath>
#include <complex>
#include <numbers>

#include "chapters/04_banks/magnitude/problem.hpp"
#include "chapters/04_banks/matmul/problem.hpp"
#include "chapters/04_banks/transpose/problem.hpp"
#include "common/cuda/buffer.hpp"
#include "common/io/npy.hpp"
#include "common/io/sample_picture.hpp"
#include "tests/support/ladder.hpp"

using namespace banks;
using namespace warpbook;

namespace {

// More rows than a grid has.
constexpr Extent tall{3, tallest_grid + 5};

// Every rung and rival must give exactly these values. The CPU reference plays no part.
void check_answers(Trial& trial, const std::vector<float>& expected) {
    for (const Entry& entry : trial.entries()) {
        INFO(entry.name);
        trial.reset();
        Selection(trial.entries(), entry.name).run_and_wait();
        std::vector<float> answer(expected.size());
        CUDA_CHECK(cudaMemcpy(answer.data(), trial.result().pixels, answer.size() * sizeof(float),
                              cudaMemcpyDeviceToHost));
        CHECK(answer == expected);
    }
}

}  // namespace

TEST_CASE("every transpose is right at any size") {
    NEEDS_DEVICE();
    std::vector<Extent> sizes = awkward_sizes();
    sizes.insert(sizes.end(), {{64, 64}, {4, 132}, {68, 60}, {128, 65}, {1, 700}, {700, 1}});
    // Every place in a sector at which a row can start, with the last piece in a block of its own.
    for (int height = 24; height <= 33; ++height) sizes.push_back({67, height});
    // These need bands: the first in `vectorised`, the second in the other rungs.
    sizes.insert(sizes.end(), {{tallest_grid + 4, 3}, {2, 8 * tallest_grid + 3}});
    if (!on_simulator) {
        sizes.insert(sizes.end(), {{3, 65536 * 64 + 5}, {65536 * 64 + 5, 3}});
    }
    for (const Extent size : sizes) {
        check_every_rung([&] { return transpose::make_trial(transpose::default_matrix(size, 1)); });
    }
    check_answers(*transpose::make_trial({{3, 2}, {1, 2, 3, 4, 5, 6}}), {1, 4, 2, 5, 3, 6});
}

TEST_CASE("every matrix product is right at any size") {
    NEEDS_DEVICE();
    for (const Extent size : awkward_sizes(3, 200)) {
        check_every_rung([&] { return matmul::make_trial(matmul::random_factors(size, 19, 1)); });
    }
    for (const int depth : {1, 4, 15, 16, 17, 32, 36, 200}) {
        for (const Extent size : {Extent{132, 129}, Extent{31, 8}}) {
            check_every_rung(
                [&] { return matmul::make_trial(matmul::random_factors(size, depth, 2)); });
        }
    }
    check_every_rung([] { return matmul::make_trial(matmul::random_factors(tall, 3, 5)); });
    // Taller than a grid of `naive`, whose blocks have 15 rows at this width.
    const auto taller = [] { return matmul::random_factors({17, 15 * tallest_grid + 2}, 2, 5); };
    check_every_rung([&] { return matmul::make_trial(taller()); }, "naive");
    const matmul::Factors by_hand{{2, 2}, 3, {1, 2, 3, 4, 5, 6}, {7, 8, 9, 10, 11, 12}};
    check_answers(*matmul::make_trial(by_hand), {58, 64, 139, 154});
}

TEST_CASE("every magnitude rung is right at any size, and saturates") {
    NEEDS_DEVICE();
    std::vector<Extent> sizes = awkward_sizes();
    sizes.push_back(tall);
    const auto view = std::make_shared<magnitude::View>(magnitude::View{.gain = 30});
    for (const Extent size : sizes) {
        check_every_rung([&] { return magnitude::make_trial(sample_picture(size, 1), view); });
    }
    const DeviceBuffer<float2> by_hand(
        std::vector<float2>{{1999, 0}, {0, -2000}, {6000, 8000}, {509999, 0}, {4e9f, 3e30f}});
    DeviceBuffer<unsigned char> picture(5);
    magnitude::Job job{by_hand.data(), picture.data(), {5, 1}};
    for (const Entry& entry : entries_for(job)) {
        INFO(entry.name);
        picture.fill_bytes(7);
        entry.prepare()();
        CHECK(picture.download() == std::vector<unsigned char>{0, 1, 5, 254, 255});
    }
}

TEST_CASE("the spectrum is the discrete Fourier transform") {
    NEEDS_DEVICE();
    // On the simulator, sides of 23, 31 and 2 * 29 go by Bluestein's method.
    for (const Extent size : {Extent{12, 7}, {1, 5}, {5, 1}, {1, 1}, {23, 3}, {2, 31}, {58, 1}}) {
        const Image<std::uint8_t> image = sample_picture(size, 3);
        const auto plain = magnitude::spectrum_of(image);
        const auto centred = magnitude::spectrum_of(image, {.centre = true});
        const auto [width, height] = size;
        for (int i = 0; i < width * height; ++i) {
            std::complex<double> sum;
            for (int j = 0; j < width * height; ++j) {
                const int down = (i / width) * (j / width);
                const double turns = 1.0 * (i % width) * (j % width) / width + 1.0 * down / height;
                sum += std::polar<double>(image.pixels[j], -2 * std::numbers::pi * turns);
            }
            CHECK(std::abs(sum - std::complex<double>(plain[i].x, plain[i].y)) < 0.05);
            const int moved = (i / width + height / 2) % height * width + (i + width / 2) % width;
            CHECK(centred[moved].x == plain[i].x);
        }
    }
}

TEST_CASE("the program transposes a user's array, and shows a user's spectrum") {
    NEEDS_DEVICE();
    const ScratchFolder folder;
    const std::string input = folder.file("矩阵 1.npy");
    const float values[] = {1, 2, 3, 4, 5, -6.5f};
    write_npy(input, {2, 3}, values);
    succeeded(run_chapter_program(
        "banks", {"--problem", "transpose", "--input", input, "--output", folder.file("out.npy")}));
    const Image<float> turned = read_field(folder.file("out.npy"));
    CHECK(turned.size == Extent{2, 3});
    CHECK(turned.pixels == std::vector<float>{1, 4, 2, 5, 3, -6.5f});

    // A flat image has one frequency: 30 * 20 * 101 / 2000 at zero.
    const std::vector<std::uint8_t> flat(30 * 20, 101);
    write_npy(input, {20, 30}, flat.data());
    succeeded(run_chapter_program("banks", {"--problem", "magnitude", "--input", input, "--centre",
                                            "--output", folder.file("out.png")}));
    std::vector<std::uint8_t> expected(30 * 20, 0);
    expected[10 * 30 + 15] = 30;
    CHECK(read_grey_image(folder.file("out.png")).pixels == expected);
}

TEST_CASE("options that do not fit the problem are refused") {
    check_refused("banks", {"--problem", "sort"}, "stride, constant");
    check_refused("banks", {"--problem", "matmul", "--input", "a.png"}, "--input goes with");
    check_refused("banks", {"--problem", "transpose", "--depth", "4"}, "--depth goes with");
    check_refused("banks", {"--problem", "matmul", "--size", "100000x1", "--check"},
                  "past the limit");
    check_refused("banks", {"--problem", "magnitude", "--input", "none.png", "--check"},
                  "none.png");
}
