// The parts of a window that need no screen: its layout, the mouse and the commands.

#include <cmath>

#include "common/base/ticks.hpp"
#include "common/cuda/buffer.hpp"
#include "common/display/player.hpp"
#include "common/ladder/selection.hpp"
#include "tests/support/catch.hpp"

using namespace warpbook;
using Verb = Command::Verb;

namespace {

constexpr Extent desktop{1920, 1040};

Layout as_opened(Extent image, Extent room = desktop, float scale = 1) {
    return lay_out(opening_size(image, room, scale), image, scale);
}

// Writes down what is done to it: a for advance, r for reset, and the name of each rung that runs.
class Recorder final : public Demo {
public:
    Selection* selection() override { return &ladder_; }
    void advance() override { log += 'a'; }
    void compute() override { ladder_.run(); }
    void reset() override { log += 'r'; }
    DeviceImage image() override { return {pixel_.data(), {1, 1}}; }

    std::string log;

private:
    Entry entry(const char* name, Kind kind = Kind::rung, const char* refusal = "") {
        return {name, "", kind, false, refusal, [=, this] { return [=, this] { log += name; }; }};
    }

    Selection ladder_{
        {entry("1"), entry("2", Kind::rung, "too big"), entry("V", Kind::rival), entry("3")}, "1"};
    DeviceBuffer<int> pixel_{std::vector<int>{0}};
};

}  // namespace

TEST_CASE("a window opens with the picture at the top left at a whole multiple") {
    const Extent image = GENERATE(Extent{1, 1}, Extent{17, 33}, Extent{504, 501}, Extent{1500, 3},
                                  Extent{3, 1000}, Extent{1024, 1024});
    const float scale = GENERATE(1.0f, 1.25f, 2.0f);
    const Extent room{static_cast<int>(1920 * scale), static_cast<int>(1040 * scale)};
    const Layout layout = as_opened(image, room, scale);
    const int zoom = layout.picture.width / image.width;
    CHECK(layout.picture == Extent{image.width * zoom, image.height * zoom});
    CHECK(layout.picture_left == 0);
    CHECK(layout.texture_size(16384) == image);
    CHECK(layout.window.width <= room.width);
    CHECK(layout.window.height <= room.height);
}

TEST_CASE("a picture too big for the screen or for a texture is shrunk") {
    CHECK(as_opened({8192, 4096}).picture == Extent{1540, 770});
    CHECK(as_opened({8192, 4096}).texture_size(1024) == Extent{1024, 770});
    CHECK(as_opened({1, 3'000'000}).picture == Extent{1, 1040});
    CHECK(as_opened({3'000'000, 1}).picture == Extent{1540, 1});
    CHECK(lay_out({1, 1}, {640, 480}, 2).picture == Extent{1, 1});
}

TEST_CASE("the mouse maps to the pixel of the image that is under it") {
    const Layout layout = lay_out({1380, 400}, {200, 100}, 1);  // four times, with margins
    REQUIRE(layout.picture_left == 100);
    CHECK(std::floor(layout.to_image({103, 3}).x) == 0);
    CHECK(std::floor(layout.to_image({104, 4}).x) == 1);
    CHECK(std::floor(layout.to_image({899, 399}).x) == 199);
    CHECK(std::floor(layout.to_image({899, 399}).y) == 99);
    CHECK_FALSE(layout.on_picture({99, 0}));
    CHECK_FALSE(layout.on_picture({900, 0}));
}

TEST_CASE("a drag belongs to the place where it began") {
    const Layout layout = lay_out({480, 100}, {100, 100}, 1);
    PointerTracker tracker;
    const auto follow = [&](float x, bool left, bool covered = false) {
        return tracker.follow({{x, 10}, left}, layout, covered);
    };
    CHECK(follow(5, false));
    CHECK(follow(20, true).value_or(Pointer{}).previous_x == 20.5f);
    const Pointer outside = follow(300, true).value_or(Pointer{});
    CHECK(outside.previous_x == 20.5f);
    CHECK(outside.x == 300.5f);
    CHECK_FALSE(follow(300, false).value_or(outside).left);

    CHECK_FALSE(follow(300, true));  // on the panel
    CHECK_FALSE(follow(20, true));
    CHECK(follow(20, false));
    CHECK_FALSE(follow(20, true, true));  // a click that closes a menu
    CHECK_FALSE(follow(20, true));
}

TEST_CASE("a click that is shorter than a frame is seen where it was made") {
    InputQueue queue;
    queue.move({1, 1});
    queue.move({7, 8});
    queue.set_buttons(true, false);
    queue.set_buttons(false, false);
    queue.move({50, 50});
    queue.add({Verb::save});

    CHECK_FALSE(queue.next().mouse.left);
    const Mouse press = queue.next().mouse;
    CHECK(press.left);
    CHECK(press.at.x == 7);
    CHECK_FALSE(queue.next().mouse.left);
    CHECK(queue.next().commands.size() == 1);
    CHECK(queue.empty());
    CHECK(queue.next().mouse.at.x == 50);
}

TEST_CASE("a colour bar has round ticks") {
    CHECK(tick_values(0, 100) == std::vector<double>{0, 20, 40, 60, 80, 100});
    CHECK(tick_values(13, -7) == std::vector<double>{-5, 0, 5, 10});
    CHECK(tick_values(0, 1).size() == 6);
    CHECK(tick_values(3, 3) == std::vector<double>{3});
    CHECK(tick_values(0, INFINITY) == std::vector<double>{0});
}

TEST_CASE("a paused demo computes only for a step or a reset") {
    if (!why_no_device().empty()) {
        return skip(why_no_device());
    }
    Recorder demo;
    Player player(demo, {"demo"});
    const auto frame = [&](const Command& command) {
        demo.log.clear();
        player.obey(command);
        player.tick();
        return demo.log;
    };
    player.tick();
    player.tick();
    CHECK(demo.log == "1a1");
    CHECK(frame({Verb::reset}) == "r1");
    CHECK(frame({Verb::pause}).empty());
    CHECK(frame({Verb::step}) == "a1");
    CHECK(frame({Verb::climb, 1}).empty());
    CHECK_FALSE(player.milliseconds("3"));
    CHECK(frame({Verb::reset}) == "r3");  // past the rung that refuses, and past the rival
    CHECK(player.milliseconds("3"));
    CHECK(frame({Verb::climb, 1}).empty());
    CHECK(frame({Verb::pause}) == "a3");
    CHECK(frame({Verb::pick, 0}) == "a1");
    CHECK(frame({Verb::pick, 8}) == "a1");
}

TEST_CASE("a request that cannot be met becomes a notice") {
    if (!why_no_device().empty()) {
        return skip(why_no_device());
    }
    Recorder demo;
    Player player(demo, {"no such folder/demo"});
    player.obey({Verb::pick, 1});
    CHECK_THAT(player.notice().words, mentions("too big"));
    CHECK(player.current_rung() == "1");
    player.obey({Verb::open, 0, "%s%n.txt"});
    CHECK_THAT(player.notice().words, mentions("%s%n.txt"));
    player.obey({Verb::save});
    CHECK_THAT(player.notice().words, mentions("no such folder"));
    CHECK(player.notice().is_error);
    CHECK_FALSE(player.finished());
}
