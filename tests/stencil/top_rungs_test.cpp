#include "chapters/05_stencil/morphology/problem.hpp"
#include "tests/stencil/images.hpp"

using namespace stencil;
using namespace warpbook;
using morphology::make_trial;

namespace {

void check_rung(const std::string& rung, Extent size, const std::string& mask) {
    const GreyImage image = noisy_image(size);
    for (const Border border : all_borders) {
        for (const char* op : {"erode", "dilate"}) {
            const Settings settings{op, parse_mask(mask), border};
            check_every_rung([&] { return make_trial(image, settings); }, rung);
        }
    }
}

}  // namespace

TEST_CASE("packed is right around the edges of its tile") {
    NEEDS_DEVICE();
    for (const Extent size : {Extent{1, 1}, {127, 31}, {128, 32}, {129, 33}, {300, 75}}) {
        for (const char* mask : {"1x1", "disk:7", "cross:63"}) {
            check_rung("packed", size, mask);
        }
    }
}

TEST_CASE("separable is right around the edges of its strips") {
    NEEDS_DEVICE();
    for (const Extent size :
         {Extent{1, 1}, {15, 7}, {16, 8}, {479, 9}, {480, 32}, {481, 33}, {1000, 20}}) {
        for (const char* mask : {"3x3", "5x5", "7x7"}) {
            check_rung("separable", size, mask);
        }
    }
}

TEST_CASE("van-herk is right for every length of window, around the edges of its tile") {
    NEEDS_DEVICE();
    for (int side = 1; side <= 63; side += 2) {
        check_rung("van-herk", {90, 70}, to_string(Extent{side, 64 - side}));
    }
    for (const Extent size :
         {Extent{1, 1}, {191, 63}, {192, 64}, {224, 65}, {225, 3}, {257, 2}, {500, 170}}) {
        for (const char* mask : {"1x3", "15x13", "63x63"}) {
            check_rung("van-herk", size, mask);
        }
    }
}

TEST_CASE("the default rung is the best that takes the mask") {
    NEEDS_DEVICE();
    const auto default_for = [](const std::string& mask) {
        return chosen_rung(*make_trial(noisy_image({8, 8}), {"open", parse_mask(mask)}));
    };
    CHECK(default_for("3x3") == "separable");
    CHECK(default_for("31x3") == "van-herk");
    CHECK(default_for("disk:7") == "packed");
}
