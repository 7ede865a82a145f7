#include <algorithm>

#include "chapters/05_stencil/filter/problem.hpp"
#include "common/base/error.hpp"
#include "tests/stencil/images.hpp"

using namespace stencil;
using namespace warpbook;
using filter::make_trial;

namespace {

const Mask lopsided{{5, 3}, {1, 0, -2, 0, 0, 0, 3, 0, 0, -1, 0, 0, -1, 0, 1}, "lopsided"};
const Mask tenths{{3, 3}, {0.1, 0.2, 0, -0.1, 0.3, 0.1, 0.2, 0, 0.2}, "tenths"};

void check_filter(const std::string& op, const Mask& mask, Extent size,
                  const std::string& rung = "") {
    for (const Border border : all_borders) {
        check_every_rung([&] { return make_trial(noisy_image(size), {op, mask, border}); }, rung);
    }
}

// Holds every rung that takes the job to an answer that owes nothing to the reference.
void check_gives(const GreyImage& image, const Settings& settings,
                 const std::vector<Pixel>& expected) {
    const auto trial = make_trial(image, settings);
    for (const Entry& entry : trial->entries()) {
        if (entry.kind == Kind::rung && entry.refusal.empty()) {
            INFO(entry.name << " on " << trial->description());
            CHECK(result_of(*trial, entry.name).pixels == expected);
        }
    }
}

}  // namespace

TEST_CASE("every filter is right at awkward sizes") {
    NEEDS_DEVICE();
    for (const Extent size : awkward_sizes(2, 100)) {
        check_filter("gauss", parse_mask("5x5"), size);
        check_filter("sobel", parse_mask("3x3"), size);
        if (size.width <= 100) {
            check_filter("gauss", parse_mask("3x3"), size);
            check_filter("box", parse_mask("7x3"), size);
            check_filter("box", lopsided, size);
            check_filter("convolve", lopsided, size);
            check_filter("convolve", tenths, size);
        }
    }
}

TEST_CASE("filters are right around the edges of their tiles") {
    NEEDS_DEVICE();
    for (const Extent size : {Extent{31, 33}, {32, 32}, {33, 31}, {65, 64}}) {
        check_filter("convolve", lopsided, size, "shared");
        check_filter("convolve", tenths, size, "shared");
        check_filter("sobel", parse_mask("3x3"), size, "shared");
    }
    for (const Extent size : {Extent{255, 9}, {256, 8}, {257, 7}, {513, 17}}) {
        check_filter("box", parse_mask("255x3"), size, "separable");
        check_filter("gauss", parse_mask("9x21"), size, "separable");
    }
    for (const int width : {1, 2, 14, 15, 16, 17, 478, 479, 480, 481, 482, 960}) {
        for (const int height : {7, 18, 32, 33}) {
            check_filter("gauss", parse_mask("3x3"), {width, height}, "packed");
            check_filter("gauss", parse_mask("5x5"), {width, height}, "packed");
        }
    }
}

TEST_CASE("filters take masks far larger than the image") {
    NEEDS_DEVICE();
    for (const char* mask : {"1x1", "63x63", "255x255"}) {
        check_filter("box", parse_mask(mask), {7, 5});
        check_filter("gauss", parse_mask(mask), {7, 5});
    }
    check_filter("box", parse_mask("disk:63"), {34, 3});
}

TEST_CASE("filters take an image taller than a grid") {
    NEEDS_DEVICE();
    const Settings settings{"gauss", parse_mask("5x5"), Border::wrap};
    const auto make = [&] { return make_trial(noisy_image({2, tall_rows}), settings); };
    CHECK(check_every_rung(make).size() <= 1);  // a rival
}

TEST_CASE("an impulse gives the weights the right way round") {
    NEEDS_DEVICE();
    const auto impulse = [](Extent size, int value) {
        return drawn(size, [=](int x, int y) {
            return x == size.width / 2 && y == size.height / 2 ? value : 0;
        });
    };
    const Mask counting{{3, 3}, {1, 2, 3, 4, 5, 6, 7, 8, 9}, "counting"};
    check_gives(impulse({3, 3}, 1), {"convolve", counting}, {1, 2, 3, 4, 5, 6, 7, 8, 9});
    check_gives(impulse({3, 1}, 90), {"box", {{3, 1}, {7, -2, 0}, "left"}}, {45, 45, 0});
    check_gives(impulse({3, 3}, 16), {"gauss"}, {1, 2, 1, 2, 4, 2, 1, 2, 1});
    check_gives(impulse({5, 3}, 64), {"gauss", parse_mask("5x3")},
                {1, 4, 6, 4, 1, 2, 8, 12, 8, 2, 1, 4, 6, 4, 1});

    // At 128 every weight is halved, and the corners' halves round up.
    check_gives(impulse({5, 5}, 128), {"gauss", parse_mask("5x5")},
                {1, 2, 3, 2, 1, 2, 8, 12, 8, 2, 3, 12, 18, 12, 3, 2, 8, 12, 8, 2, 1, 2, 3, 2, 1});
}

TEST_CASE("a blur leaves a white image white: no sum overflows") {
    NEEDS_DEVICE();
    const GreyImage white = drawn({18, 3}, [](int, int) { return 255; });
    for (const char* mask : {"3x3", "5x5", "11x13", "13x13", "23x25", "63x63", "255x255"}) {
        check_gives(white, {"box", parse_mask(mask)}, white.pixels);
        check_gives(white, {"gauss", parse_mask(mask)}, white.pixels);
    }
}

TEST_CASE("sobel of a ramp is eight times its slope") {
    NEEDS_DEVICE();
    // The slope is 5. Clamping halves the part of it that crosses an edge.
    const GreyImage ramp = drawn({3, 3}, [](int x, int y) { return 3 * x + 4 * y; });
    check_gives(ramp, {"sobel"}, {20, 29, 20, 34, 40, 34, 20, 29, 20});
}

TEST_CASE("filters saturate, and round halves up") {
    NEEDS_DEVICE();
    const GreyImage row{{4, 1}, {0, 1, 5, 200}};
    const auto times = [](double weight) {
        return Settings{"convolve", {{1, 1}, {weight}, "one"}};
    };
    check_gives(row, times(2), {0, 2, 10, 255});
    check_gives(row, times(-1), {0, 0, 0, 0});
    check_gives(row, times(0.5), {0, 1, 3, 100});
    check_gives(row, times(1e9), {0, 255, 255, 255});
    check_gives(row, {"convolve", {{3, 1}, {1e9, 1, -1e9}, "huge"}}, {255, 255, 255, 255});
    check_gives(row, {"sobel"}, {4, 20, 255, 255});
}

TEST_CASE("a filter's check allows no error away from a tie") {
    NEEDS_DEVICE();
    const auto trial = make_trial({{2, 1}, {5, 7}}, {"convolve", {{1, 1}, {0.1}, "a tenth"}});
    const auto accepts = [&](const std::vector<Pixel>& answer) {
        CUDA_CHECK(cudaMemcpy(const_cast<void*>(trial->result().pixels), answer.data(), 2,
                              cudaMemcpyHostToDevice));
        return trial->verify().empty();
    };
    CHECK(accepts({0, 1}));
    CHECK(accepts({1, 1}));
    CHECK_FALSE(accepts({2, 1}));
    CHECK_FALSE(accepts({1, 0}));
}

TEST_CASE("a rival's Gaussian may have other weights, but must be a blur") {
    NEEDS_DEVICE();
    const GreyImage image = noisy_image({60, 40});
    const auto complaint = [&](const Mask& theirs) {
        const DevicePicture in(image);
        const DevicePicture out(result_of(*make_trial(image, {"convolve", theirs})));
        filter::Job job{in.source(Border::clamp), out.data(),
                        filter::weights_for("gauss", parse_mask("5x5"))};
        return filter::unlike_a_gaussian(job);
    };
    Mask other{{5, 5}, {2,  7,  12, 7,  2,  7,  31, 52, 31, 7,  12, 52, 127,
                        52, 12, 7,  31, 52, 31, 7,  2,  7,  12, 7,  2}};
    std::ranges::for_each(other.weights, [](double& w) { w /= 571; });
    CHECK(complaint(other).empty());
    CHECK_THAT(complaint(parse_mask("1x1")), mentions("too far"));
}

TEST_CASE("a filter refuses a mask that it cannot use, with the reason") {
    CHECK_THROWS_WITH(filter::weights_for("gauss", parse_mask("disk:5")), mentions("has gaps"));
    CHECK_THROWS_WITH(filter::weights_for("sobel", parse_mask("5x5")), mentions("of its own"));
    CHECK_THROWS_AS(filter::weights_for("sobel", tenths), InputError);
    CHECK_THROWS_WITH(filter::weights_for("box", {{1, 1}, {0}, "none"}), mentions("all zeros"));
}

TEST_CASE("the default filter rung is the best that takes the job") {
    NEEDS_DEVICE();
    const auto default_for = [](const std::string& op, const std::string& mask) {
        return chosen_rung(*make_trial(noisy_image({8, 8}), {op, parse_mask(mask)}));
    };
    CHECK(default_for("gauss", "5x5") == "packed");
    CHECK(default_for("box", "255x255") == "separable");
    CHECK(default_for("box", "disk:63") == "shared");
    CHECK(default_for("convolve", "65x1") == "direct");
}
