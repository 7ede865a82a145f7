#include <algorithm>
#include <cmath>
#include <span>

#include "chapters/05_stencil/morphology/choice.hpp"
#include "chapters/05_stencil/morphology/problem.hpp"
#include "chapters/05_stencil/morphology/runs.hpp"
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

// Rows with runs of every length up to `longest`, divided by gaps.
Mask striped_mask(Extent size, int longest) {
    Random random(size.area() + longest);
    Mask mask{size, {}, "striped " + to_string(size)};
    while (mask.weights.size() < size.area()) {
        mask.weights.insert(mask.weights.end(), random.integer(1, longest), 1);
        mask.weights.insert(mask.weights.end(), random.integer(1, 3), 0);
    }
    mask.weights.resize(size.area());
    return mask;
}

// A large mask finds the same few outliers everywhere in noise. On long slopes its answer
// lies near its rim, and changes from pixel to pixel.
void check_on_slopes(const std::string& rung, Extent size, const Settings& settings) {
    const GreyImage noise = noisy_image(size);
    const GreyImage image = drawn(size, [&](int x, int y) {
        return 128 + 50 * std::sin(x / 60.0) + 50 * std::cos(y / 50.0) +
               (noise.pixels[y * size.width + x] - 128) / 5.0;
    });
    check_every_rung([&] { return make_trial(image, settings); }, rung);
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

TEST_CASE("the reference of morphology follows the definition") {
    const GreyImage image = noisy_image({23, 70});
    for (const Mask& mask : {striped_mask({9, 5}, 9), parse_mask("disk:7"), parse_mask("27x1")}) {
        for (const Border border : all_borders) {
            for (const int sign : {1, -1}) {
                const GreyImage expected = drawn(image.size, [&](int x, int y) {
                    const auto [width, height] = mask.size;
                    int best = 255;
                    for (int i = 0; i < width * height; ++i) {
                        const int pixel = on_host(image, border)
                                              .at(x + sign * (i % width - width / 2),
                                                  y + sign * (i / width - height / 2));
                        best = mask.weights[i] == 0 ? best : std::min(best, sign * pixel);
                    }
                    return sign * best;
                });
                const Settings settings{sign == 1 ? "erode" : "dilate", mask, border};
                CHECK(morphology::reference(image, settings).pixels == expected.pixels);
            }
        }
    }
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

TEST_CASE("packed is right with tall bands, inside the image and at its edges") {
    NEEDS_DEVICE();
    // Tall bands need a block for each multiprocessor.
    const int rows = 128 * std::max(3, ceil_div(device().multiprocessors, 4));
    int turn = 0;
    for (const Mask& mask : {parse_mask("disk:7"), parse_mask("disk:31"), parse_mask("cross:255"),
                             striped_mask({41, 21}, 12), striped_mask({255, 47}, 255)}) {
        const Settings settings{ops[turn % 4], mask, all_borders[(turn + 1) % 4]};
        check_on_slopes("packed", {385 + turn, rows - 1 + turn}, settings);
        ++turn;
    }
}

TEST_CASE("packed is right for runs of any length, in any number of slices") {
    NEEDS_DEVICE();
    for (const Border border : all_borders) {
        for (const int longest : {2, 6, 30, 255}) {
            const std::string& op = ops[(longest + static_cast<int>(border)) % 4];
            check_on_slopes("packed", {150, 37}, {op, striped_mask({255, 9}, longest), border});
        }
        check_on_slopes("packed", {261, 70}, {"dilate", parse_mask("disk:255"), border});
    }
}

TEST_CASE("the slices of a mask read each of its places and no other") {
    using namespace morphology;
    constexpr Extent results{128, 32};
    constexpr int room = 15000;
    std::vector<Mask> masks{parse_mask("disk:255"), parse_mask("cross:255"),
                            striped_mask({255, 31}, 4), striped_mask({101, 101}, 12),
                            striped_mask({255, 63}, 255)};
    for (int width = 1; width <= max_mask_side; width += 2) {
        masks.push_back(parse_mask(to_string(Extent{width, 3})));
    }
    for (const Mask& mask : masks) {
        INFO(mask.name);
        std::vector<double> read(mask.size.area());
        for (const Slice& slice : slices_of(steps_of({"erode", mask}).front(), results, room)) {
            REQUIRE(slice.pitch * slice.rows <= room);
            REQUIRE(slice.table_count <= most_tables);
            int length = 1;
            int pair = 0;
            for (const Table& table : std::span(slice.tables, slice.table_count)) {
                REQUIRE(4 * (table.last - table.middle) <= std::max(length, 4));
                REQUIRE(table.end_pair <= most_pairs);
                length += 4 * table.last;
                for (; pair < table.end_pair; ++pair) {
                    for (const int place : {slice.pairs[pair].x, slice.pairs[pair].y}) {
                        const int x = place % slice.pitch + slice.corner.x + mask.size.width / 2;
                        const int y = place / slice.pitch + slice.corner.y + mask.size.height / 2;
                        std::fill_n(&read[y * mask.size.width + x], length, 1);
                    }
                }
            }
        }
        CHECK(read == mask.weights);
    }
}

TEST_CASE("the reads for a disc grow with its side and not its area") {
    for (const int side : {7, 31, 127, 255}) {
        const morphology::Step step =
            morphology::steps_of({"erode", parse_mask("disk:" + std::to_string(side))}).front();
        int pairs = 0;
        for (const morphology::Slice& slice : morphology::slices_of(step, {128, 32}, 28000)) {
            pairs += slice.tables[slice.table_count - 1].end_pair;
        }
        CHECK(pairs <= side * 5 / 4);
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

TEST_CASE("van-herk is right for large rectangles, thin ones too") {
    NEEDS_DEVICE();
    int turn = 0;
    for (const char* mask :
         {"65x65", "101x79", "81x255", "255x1", "1x127", "129x3", "7x95", "63x97"}) {
        for (const Extent size : {Extent{1, 1}, {300, 17}, {127, 129}, {273, 401}}) {
            check_on_slopes("van-herk", size,
                            {ops[turn % 4], parse_mask(mask), all_borders[turn / 3 % 4]});
            ++turn;
        }
        ++turn;
    }
}

TEST_CASE("the default rung is the best that takes the mask") {
    NEEDS_DEVICE();
    const auto default_for = [](const std::string& mask) {
        return chosen_rung(*make_trial(GreyImage{{2048, 2048}, std::vector<Pixel>(2048 * 2048)},
                                       {"open", parse_mask(mask)}));
    };
    CHECK(default_for("3x3") == "separable");
    CHECK(default_for("31x3") == "van-herk");
    CHECK(default_for("255x101") == "van-herk");
    CHECK(default_for("disk:7") == "packed");
    CHECK(default_for("disk:255") == "packed");
}

TEST_CASE("a small image or a sparse mask goes to a lower rung on a GPU") {
    using morphology::Choice;
    const auto choice = [](Extent size, const Mask& mask) {
        morphology::Job job{morphology::steps_of({"erode", mask}), nullptr, mask.is_rectangle()};
        job.steps.front().pass.in.size = size;
        return morphology::choice_for(job, 100);
    };
    CHECK(choice({64, 64}, parse_mask("3x3")) == Choice::separable);
    CHECK(choice({64, 64}, parse_mask("disk:5")) == Choice::halo);
    CHECK(choice({640, 480}, parse_mask("65x3")) == Choice::packed);
    CHECK(choice({640, 480}, parse_mask("69x15")) == Choice::packed);
    CHECK(choice({640, 480}, parse_mask("255x15")) == Choice::highest);
    CHECK(choice({640, 480}, parse_mask("31x7")) == Choice::highest);
    CHECK(choice({640, 480}, parse_mask("3x65")) == Choice::highest);
    CHECK(choice({640, 480}, lopsided_mask({255, 255}, 6)) == Choice::offsets);
    CHECK(choice({4000, 3000}, lopsided_mask({255, 255}, 6)) == Choice::hoisted);
    for (const char* mask : {"7x7", "65x3", "disk:5", "cross:255"}) {
        CHECK(choice({4000, 3000}, parse_mask(mask)) == Choice::highest);
    }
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
    CHECK(chosen_rung(*huge_mask) == "van-herk");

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
