#include <algorithm>

#include "chapters/05_stencil/morphology/problem.hpp"
#include "common/io/csv.hpp"
#include "tests/stencil/images.hpp"

using namespace stencil;
using namespace warpbook;
using morphology::make_trial;

namespace {

const std::string ops[] = {"erode", "dilate", "open", "close"};

// About `places` are set, among them one corner but neither the opposite corner nor the centre.
Mask lopsided_mask(Extent size, int places) {
    Random random(size.area() + places);
    Mask mask{size, std::vector<double>(size.area()), "lopsided " + to_string(size)};
    for (int i = 1; i < places; ++i) {
        mask.weights[random.integer(0, static_cast<int>(size.area()) - 1)] = 1;
    }
    mask.weights.back() = mask.weights[size.area() / 2] = 0;
    mask.weights.front() = 1;
    return mask;
}

std::vector<std::string> check_rungs(Extent size, const Settings& settings,
                                     const std::string& only = "") {
    return check_every_rung([&] { return make_trial(noisy_image(size), settings); }, only);
}

void check_top_rung(const std::string& rung, Extent size, const std::string& mask) {
    for (const Border border : all_borders) {
        check_rungs(size, {"erode", parse_mask(mask), border}, rung);
        check_rungs(size, {"dilate", parse_mask(mask), border}, rung);
    }
}

GreyImage apply_op(const GreyImage& image, const Settings& settings, const std::string& rung = "") {
    return result_of(*make_trial(image, settings), rung);
}

GreyImage negative(GreyImage image) {
    for (Pixel& pixel : image.pixels) {
        pixel = 255 - pixel;
    }
    return image;
}

}  // namespace

TEST_CASE("morphology agrees with an example worked by hand") {
    NEEDS_DEVICE();
    // The mask is the centre and its right neighbour. A dilation therefore looks left.
    const GreyImage image{{4, 1}, {5, 9, 2, 7}};
    const Mask mask{{3, 1}, {0, 1, 1}};
    const auto check = [&](const char* op, Border border, const std::vector<Pixel>& expected) {
        INFO(op << ", " << name_of(border));
        CHECK(morphology::reference(image, {op, mask, border}).pixels == expected);
        CHECK(apply_op(image, {op, mask, border}, "cases").pixels == expected);
    };
    check("erode", Border::clamp, {5, 2, 2, 7});
    check("erode", Border::mirror, {5, 2, 2, 7});
    check("erode", Border::zero, {5, 2, 2, 0});
    check("erode", Border::wrap, {5, 2, 2, 5});
    check("dilate", Border::clamp, {5, 9, 9, 7});
    check("dilate", Border::wrap, {7, 9, 9, 7});
    check("open", Border::clamp, {5, 5, 2, 7});
    check("close", Border::clamp, {5, 9, 7, 7});
}

TEST_CASE("every morphology rung is right for every border around the edges of its tile") {
    NEEDS_DEVICE();
    for (const Extent size : {Extent{31, 7}, {32, 8}, {33, 9}, {127, 31}, {128, 32}, {129, 33}}) {
        for (const Border border : all_borders) {
            CHECK(check_rungs(size, {"open", parse_mask("3x3"), border}).size() <= 1);  // a rival
            check_rungs(size, {"close", lopsided_mask({5, 7}, 6), border});
        }
    }
}

TEST_CASE("every morphology rung is right at awkward sizes") {
    NEEDS_DEVICE();
    int turn = 0;
    for (const Extent size : awkward_sizes(3, 100)) {
        for (const Border border : all_borders) {
            const int op = turn++ % (size.area() > 100'000 ? 2 : 4);
            check_rungs(size, {ops[op], lopsided_mask({3, 3}, 4), border});
        }
        ++turn;  // so that each border meets each operation
    }
}

TEST_CASE("a mask may be larger than the image") {
    NEEDS_DEVICE();
    for (const Border border : all_borders) {
        for (const Extent mask : {Extent{63, 63}, {127, 127}, {255, 255}, {1, 255}}) {
            check_rungs({1, 1}, {"erode", lopsided_mask(mask, 2), border});
            check_rungs({7, 5}, {"close", lopsided_mask(mask, 4), border});
        }
    }
}

TEST_CASE("every count of pixels a thread is right in every arrangement") {
    NEEDS_DEVICE();
    for (const int count : {1, 2, 4, 6, 8, 16, 32}) {
        for (const int extra : {-1, 0, 1}) {
            Settings settings{"open", lopsided_mask({3, 3}, 4), all_borders[extra + 2]};
            settings.pixels_per_thread = count;
            for (const std::string gap : {"adjacent", "spaced"}) {
                check_rungs({32 * count + extra, 9}, settings, "row-" + gap);
                check_rungs({33, 8 * count + extra}, settings, "column-" + gap);
            }
        }
    }
}

TEST_CASE("packed is right around the edges of its tile") {
    NEEDS_DEVICE();
    for (const Extent size : {Extent{1, 1}, {127, 31}, {128, 32}, {129, 33}, {300, 75}}) {
        for (const char* mask : {"1x1", "disk:7", "cross:63"}) {
            check_top_rung("packed", size, mask);
        }
    }
}

TEST_CASE("separable is right around the edges of its strips") {
    NEEDS_DEVICE();
    for (const Extent size :
         {Extent{1, 1}, {15, 7}, {16, 8}, {479, 9}, {480, 32}, {481, 33}, {1000, 20}}) {
        for (const char* mask : {"3x3", "5x5", "7x7"}) {
            check_top_rung("separable", size, mask);
        }
    }
}

TEST_CASE("van-herk is right for every length of window, around the edges of its tile") {
    NEEDS_DEVICE();
    for (int side = 1; side <= 63; side += 2) {
        check_top_rung("van-herk", {90, 70}, to_string(Extent{side, 64 - side}));
    }
    for (const Extent size :
         {Extent{1, 1}, {191, 63}, {192, 64}, {224, 65}, {225, 3}, {257, 2}, {500, 170}}) {
        for (const char* mask : {"1x3", "15x13", "63x63"}) {
            check_top_rung("van-herk", size, mask);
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

TEST_CASE("an image may be taller than a grid") {
    NEEDS_DEVICE();
    const auto declined = check_rungs({2, tall_rows}, {"open", parse_mask("3x3"), Border::wrap});
    CHECK(declined.size() <= 9);  // the eight that need a 2D texture, and a rival
    check_rungs({1, 65535 * 8 + 1}, {"erode", lopsided_mask({1, 3}, 1), Border::wrap}, "clamped");
}

TEST_CASE("a morphology rung says why it declines, and the default takes any job") {
    NEEDS_DEVICE();
    const auto huge_mask = make_trial(noisy_image({4, 4}), {"erode", parse_mask("255x255")});
    CHECK_THROWS_WITH(chosen_rung(*huge_mask, "constant"), mentions("127x127"));
    CHECK_THROWS_WITH(chosen_rung(*huge_mask, "offsets"), mentions("4096 places"));
    CHECK(chosen_rung(*huge_mask) == "hoisted");

    const auto wide =
        make_trial(noisy_image({16385, 1}), {.border = Border::wrap, .pixels_per_thread = 3});
    CHECK_THROWS_WITH(chosen_rung(*wide, "addressing"), mentions("normalised"));
    CHECK_THROWS_WITH(chosen_rung(*wide, "row-spaced"), mentions("16 or 32 pixels"));
}

TEST_CASE("texture addressing is exact at the largest sides that it takes") {
    NEEDS_DEVICE();
    for (const Border border : {Border::wrap, Border::mirror}) {
        for (const Extent size : {Extent{16383, 2}, {16384, 1}, {2, 16381}}) {
            check_rungs(size, {"erode", lopsided_mask({63, 63}, 2), border}, "offsets");
        }
    }
}

TEST_CASE("two jobs may take turns with constant memory") {
    NEEDS_DEVICE();
    for (const char* rung : {"constant", "halo", "offsets", "unrolled"}) {
        const std::unique_ptr<Trial> trials[] = {
            make_trial(noisy_image({20, 9}), {"open", lopsided_mask({5, 3}, 4)}),
            make_trial(noisy_image({9, 21}), {"dilate", lopsided_mask({3, 5}, 7)})};
        const Selection runs[] = {{trials[0]->entries(), rung}, {trials[1]->entries(), rung}};
        for (const int turn : {0, 1, 0, 0, 1}) {
            trials[turn]->reset();
            runs[turn].run_and_wait();
            INFO(rung);
            CHECK(trials[turn]->verify().empty());
        }
    }
}

TEST_CASE("opening and closing are idempotent") {
    NEEDS_DEVICE();
    const GreyImage image = noisy_image({45, 37});
    // With a lopsided mask this holds only where the image has no edge: when it wraps.
    const Settings cases[] = {{"", lopsided_mask({5, 7}, 6), Border::wrap},
                              {"", parse_mask("disk:7"), Border::mirror},
                              {"", parse_mask("5x3"), Border::clamp}};
    for (Settings settings : cases) {
        for (const char* op : {"open", "close"}) {
            settings.op = op;
            const GreyImage once = apply_op(image, settings);
            CHECK(once.pixels != image.pixels);
            CHECK(apply_op(once, settings).pixels == once.pixels);
        }
    }
}

TEST_CASE("dilation is erosion of the negative with the mask turned round") {
    NEEDS_DEVICE();
    const GreyImage image = noisy_image({45, 37});
    const Mask mask = lopsided_mask({5, 7}, 6);
    Mask turned = mask;
    std::ranges::reverse(turned.weights);
    for (const Border border : {Border::clamp, Border::wrap, Border::mirror}) {
        const GreyImage eroded = apply_op(negative(image), {"erode", turned, border}, "clamped");
        CHECK(apply_op(image, {"dilate", mask, border}).pixels == negative(eroded).pixels);
    }
}

TEST_CASE("the study prints and writes every experiment") {
    NEEDS_DEVICE();
    const ScratchFolder folder;
    const std::string path = folder.file("study.csv");
    const Finished run =
        succeeded(run_chapter_program("stencil", {"--study", "--size", "33x9", "--output", path}));
    CHECK_THAT(run.out, mentions("82.62"));
    CHECK_THAT(run.out, mentions("Chosen by measurement"));
    CHECK((run.out.find("simulator ms") != std::string::npos) == on_simulator);
    CHECK((run.out.find("today ms") == std::string::npos) == on_simulator);

    const std::string text = read_whole_file(path);
    CHECK_THAT(text, mentions("Borders,a padded copy,padded,3x3,33,9,45.74,yes,"));
    CHECK_THAT(text, mentions("Pixels a thread,32,column-spaced,3x3,33,9,3.038,yes,"));
    CHECK_THAT(text, mentions("cpu-one-core"));
    CsvReader reader(path, text, ',');
    CsvRow row;
    REQUIRE(reader.next(row));
    CHECK(row.cells.at(9) == "median_ms");
    int rows = 0;
    for (; reader.next(row); ++rows) {
        CHECK(row.cells.at(8) == "yes");
        CHECK(std::stod(row.cells.at(9)) >= 0);
    }
    CHECK(rows == 25 + 7 * 4);
}

TEST_CASE("the study refuses options that it cannot honour") {
    const ScratchFolder folder;
    check_refused("stencil", {"--study", "--output", folder.file("study.png")}, ".csv");
    check_refused("stencil", {"--study", "--variant", "halo"}, "--variant");
    check_refused("stencil", {"--study", "--mask", "5x5"}, "its own picture, mask");
}
