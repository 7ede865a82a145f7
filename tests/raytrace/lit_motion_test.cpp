#include <algorithm>
#include <cstring>
#include <filesystem>
#include <numeric>

#include "chapters/01_raytrace/lit/kernels/morton_tree.hpp"
#include "chapters/01_raytrace/lit/painter.hpp"
#include "chapters/01_raytrace/scene/options.hpp"
#include "common/base/random.hpp"
#include "tests/display/virtual_screen.hpp"
#include "tests/support/ladder.hpp"

using namespace raytrace::lit;
using namespace warpbook;
using raytrace::Scene;

namespace {

constexpr Shot moved_shot{.size = {48, 27}, .samples = 1, .seconds = moved_seconds};

template <class T>
bool same(const std::vector<T>& a, const std::vector<T>& b) {
    return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0;
}

std::vector<uchar4> draw(const Scene& scene, const Shot& shot, const std::string& rung) {
    LitTrial trial(scene, shot, showpiece_ring(scene.size()));
    trial.solve(Selection(trial.entries(), rung));
    return trial.pixels.download();
}

// What a walk over a whole tree finds.
struct Survey {
    const std::vector<float4>& balls;
    std::vector<Node> nodes = {};
    std::vector<int> leaves = {};
    int depth = 0;
    bool boxes_hold_their_balls = true;
    double area = 0;  // of all the inner boxes, to which a ray's cost is in proportion

    void visit(int node, std::vector<Child> above) {
        depth = std::max<int>(depth, above.size() + 1);
        for (const Child& child : {nodes.at(node).left, nodes.at(node).right}) {
            above.push_back(child);
            if (child.link >= 0) {
                area += dot(child.half, {child.half.y, child.half.z, child.half.x});
                visit(child.link, above);
            } else {
                leaves.push_back(~child.link);
                const float4 ball = balls.at(~child.link);
                for (const Child& box : above) {
                    const float3 room = box.half - absolute(xyz(ball) - box.centre);
                    boxes_hold_their_balls &=
                        std::min({room.x, room.y, room.z}) > ball.w + 0.9f * box_margin;
                }
            }
            above.pop_back();
        }
    }
};

Survey survey_morton_tree(const std::vector<float4>& balls) {
    const DeviceBuffer<float4> on_device(balls);
    MortonTree tree(balls.size());
    tree.build(on_device.data());
    Survey survey{balls, from_device(tree.nodes(), balls.size())};
    survey.visit(0, {});
    std::ranges::sort(survey.leaves);
    std::vector<int> each_once(balls.size());
    std::iota(each_once.begin(), each_once.end(), 0);
    CHECK(survey.leaves == each_once);
    CHECK(survey.boxes_hold_their_balls);
    CHECK(survey.depth <= max_tree_depth);
    return survey;
}

// Each ball's code has a single bit set, and a crowd has none: the deepest tree there is.
std::vector<float4> staircase() {
    std::vector<float4> balls(1000, make_float4(-1, 0, -1, 1e-3f));
    for (int bit = 0; bit < 15; ++bit) {
        const float step = std::ldexp(1.0f, -bit);
        balls.push_back(make_float4(step - 1, 0, -1, 1e-3f));
        balls.push_back(make_float4(-1, step, -1, 1e-3f));
        balls.push_back(make_float4(-1, 0, step - 1, 1e-3f));
    }
    balls.push_back(make_float4(0, 1, 0, 1));
    return balls;
}

Scene dust(int count, float reach, float radius) {
    Random random(count);
    Scene scene;
    for (int i = 0; i < count; ++i) {
        scene.push_back({random.uniform(-reach, reach), random.uniform(-reach, reach),
                         random.uniform(-reach, reach), radius, 1, 0.6f, i % 2 * 0.9f});
    }
    return scene;
}

Scene with(Scene scene, const raytrace::Sphere& sphere) {
    scene.push_back(sphere);
    return scene;
}

}  // namespace

TEST_CASE("a Morton tree holds every ball once, inside all the boxes above it") {
    NEEDS_DEVICE();
    for (const int count : {2, 3, 127, 128, 129, 6001}) {
        survey_morton_tree(Stage(showpiece(count, 1), {8, 8}).balls);
    }
    CHECK(survey_morton_tree(std::vector(1024, make_float4(0.3f, 1, 0, 0.1f))).depth == 10);
    CHECK(survey_morton_tree(staircase()).depth == 1 + 45 + 10);
    survey_morton_tree(
        {{-1.9f, 0, 0, 0.1f}, {1.9f, 0, 0, 0.1f}, {1, 2, 1, 0.1f}, {0, 0, 1.5f, 0.1f}});
}

TEST_CASE("a Morton tree is nearly as tight as the CPU's, even with a huge ball among tiny ones") {
    NEEDS_DEVICE();
    const auto balls = Stage(with(dust(2000, 100, 0.5f), {9, 9, 9, 300, 1, 1, 1}), {8, 8}).balls;
    Survey by_cpu{balls, build_tree(balls)};
    by_cpu.visit(0, {});
    CHECK(survey_morton_tree(balls).area < 1.3 * by_cpu.area);
}

TEST_CASE("every lit rung follows the spheres when they move") {
    NEEDS_DEVICE();
    for (const int count : {0, 1, 2, 300}) {
        CHECK(check_every_rung([=] {
                  return make_trial(showpiece(count, 1), moved_shot, showpiece_ring(count));
              }).empty());
    }
}

TEST_CASE("the default lit rung builds on the CPU only where that pays") {
    NEEDS_DEVICE();
    const auto chosen = [](LitTrial& trial) { return usable_entry(trial.entries(), "").name; };
    LitTrial moved(showpiece(2000, 1), moved_shot);
    CHECK(chosen(moved) == "morton");
    LitTrial still(showpiece(2000, 1), {.size = moved_shot.size, .samples = 1});
    CHECK(chosen(still) == "shadow-grid");
    still.expect_one_picture();
    CHECK(chosen(still) == "morton");
    LitTrial long_exposure(showpiece(100, 1), {.size = moved_shot.size, .samples = 4096});
    long_exposure.expect_one_picture();
    CHECK(chosen(long_exposure) == "shadow-grid");

    CHECK_FALSE(few_balls(long_exposure.job));
    long_exposure.job.world.count = 20;
    long_exposure.move_to(1);
    CHECK(few_balls(long_exposure.job));
    long_exposure.job.frame.size = {8000, 8000};
    CHECK_FALSE(few_balls(long_exposure.job));
}

TEST_CASE("the rung morton draws brute's bytes on awkward scenes") {
    NEEDS_DEVICE();
    Scene line;
    for (int i = 0; i < 300; ++i) {
        line.push_back({0, 1.0f * i, 0, 2, 1, 0, 0});
    }
    const std::vector<Scene> scenes{
        line,
        dust(500, 100, 5),  // too many for a grid over so few pixels
        dust(400, 100,
             12),  // many cells overflow, but not all that a full one lists are in the way
        with(dust(300, 100, 3), {0, -400, 0, 300, 1, 1, 1}),
        with(dust(300, 100, 5), {1e6f, 100, 0, 0.1f, 1, 1, 1}),
        mapped(staircase(), [](const float4& ball) {
            return raytrace::Sphere{ball.x, -ball.y, ball.z, 30 * std::min(ball.w, 2e-3f), 1, 1, 1};
        })};
    for (const Scene& scene : scenes) {
        CHECK(same(draw(scene, moved_shot, "morton"), draw(scene, moved_shot, "brute")));
    }

    // Beams that graze the crowd give up, some before they have come to a ball in their way.
    Scene crowd = dust(100, 60, 9);
    crowd.insert(crowd.end(), 1500, {0, 0, 0, 25, 1, 0, 0});
    const Shot shot{.size = {80, 61}, .bounces = 1, .samples = 1};
    CHECK(same(draw(crowd, shot, "morton"), draw(crowd, shot, "shadow-grid")));
}

TEST_CASE("the ring keeps its distance from the planet, and every sphere leaves its place") {
    const std::vector<float4> at_rest = Stage(showpiece(500, 1), {8, 8}).balls;
    const Ring ring = showpiece_ring(500);
    const auto at = [&](double seconds) {
        std::vector<float4> balls(at_rest.size());
        for (int i = 0; i < 500; ++i) {
            balls[i] = Moment(ring, seconds).place(at_rest.data(), i);
        }
        return balls;
    };
    const auto apart = [](float4 a, float4 b) {
        return std::sqrt(dot(xyz(a) - xyz(b), xyz(a) - xyz(b)));
    };
    CHECK(same(at(0), at_rest));
    const std::vector<float4> later = at(GENERATE(2.0, 1e6 + 0.5));
    int wrong = 0;
    for (int i = 0; i < 500; ++i) {
        wrong += later[i].y < later[i].w || apart(later[i], at_rest[i]) == 0;
        if (i >= ring.first && i < ring.end) {
            wrong += std::abs(apart(later[i], later[0]) - apart(at_rest[i], at_rest[0])) > 1e-6f;
            wrong += apart(later[i], at_rest[i]) < 0.05f;
        }
    }
    CHECK(wrong == 0);
}

TEST_CASE("a moving frame covers every pixel, and refines once the spheres stop") {
    NEEDS_DEVICE();
    const Scene scene = showpiece(100, 1);
    Shot shot{.size = {67, 41}, .samples = 2};
    LitTrial trial(scene, shot, showpiece_ring(100));
    Painter painter(trial, Selection(trial.entries(), "morton"));
    for (const char* rung : {"morton", "shadow-grid", "morton", "bvh"}) {
        painter.selection().select(rung);
        for (const double milliseconds : {1e-4, 1e4}) {
            shot.seconds += 0.7;
            trial.reset();
            trial.move_to(shot.seconds);
            painter.paint_afresh(milliseconds);
            CHECK(painter.finished() == (milliseconds > 1));
            CHECK(std::ranges::count(trial.pixels.download(), 0, &uchar4::w) == 0);
            painter.finish();
            CHECK(same(trial.pixels.download(), draw(scene, shot, "brute")));
        }
    }
}

TEST_CASE(
    "the lit window starts from what --output writes, and moves unless the scene is a file's") {
    SKIP_IF_ANY(why_no_virtual_screen());
    const VirtualScreen screen;
    const auto command = [](std::vector<std::string> options) {
        options.insert(options.begin(), WARPBOOK_BIN_DIR "/warpbook-raytrace");
        options.insert(options.end(), {"--mode", "lit", "--size", "21x17", "--samples", "1"});
        return options;
    };
    const ScratchFolder& folder = screen.folder();
    for (const char* name : {"a.png", "a.csv"}) {
        succeeded(run_program(command({"--spheres", "50", "--output", folder.file(name)})));
    }
    const std::string at_rest = read_whole_file(folder.file("a.png"));
    // The picture that a window saves after some keys.
    const auto saved = [&](const std::vector<std::string>& options, std::vector<std::string> keys) {
        std::filesystem::remove(folder.file("raytrace.png"));
        BackgroundProgram program = screen.start(command(options));
        screen.xdotool({"search", "--sync", "--onlyvisible", "--name", "Warpbook"});
        keys.insert(keys.begin(), {"mousemove", "99", "99", "key"});
        keys.insert(keys.end(), {"s", "q"});
        screen.xdotool(keys);
        succeeded(program.finish());
        return read_whole_file(folder.file("raytrace.png"));
    };
    CHECK(saved({"--spheres", "50", "--paused"}, {"n", "n"}) != at_rest);
    CHECK(saved({"--spheres", "50", "--paused"}, {"n", "n", "r"}) == at_rest);
    CHECK(saved({"--scene", "a.csv"}, {"n", "n"}) == at_rest);
}

TEST_CASE("the lit window's box starts and stops the spheres, and the default rung follows") {
    NEEDS_DEVICE();
    struct Clicker : Panel {
        bool checkbox(const char* /*label*/, bool& ticked) override {
            ticked = !ticked;
            return true;
        }
        bool slider(const char*, int&, int, int, Scale) override { return false; }
        bool slider(const char*, float&, float, float) override { return false; }
        bool choice(const char*, int&, const std::vector<std::string>&) override { return false; }
        bool button(const char*) override { return false; }
        void text(const std::string&) override {}
        void warning(const std::string&) override {}
    } click;
    const ScratchFolder folder;
    raytrace::write_scene(showpiece(300, 1), folder.file("a.csv"));
    Request request;
    request.size = Extent{16, 12};
    request.set(raytrace::scene_option, folder.file("a.csv"));
    const std::unique_ptr<Demo> demo = make_demo(request, true);
    const auto next_picture = [&] {
        for (int frame = 0; frame < 20; ++frame) {  // enough for all the samples
            demo->step();
            demo->compute();
        }
        return from_device(static_cast<const uchar4*>(demo->image().pixels), request.size->area());
    };
    const std::vector<uchar4> at_rest = next_picture();
    CHECK(same(next_picture(), at_rest));
    demo->controls(click);
    CHECK(demo->selection()->chosen().name == "morton");
    next_picture();
    demo->controls(click);
    const std::vector<uchar4> stopped = next_picture();
    CHECK_FALSE(same(stopped, at_rest));
    CHECK(same(next_picture(), stopped));
    demo->reset();
    CHECK(same(next_picture(), at_rest));
}
