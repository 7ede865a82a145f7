#include <algorithm>
#include <cstring>

#include "chapters/01_raytrace/flat/problem.hpp"
#include "chapters/01_raytrace/lit/painter.hpp"
#include "chapters/01_raytrace/lit/path.hpp"
#include "tests/display/virtual_screen.hpp"
#include "tests/support/ladder.hpp"

using namespace raytrace::lit;
using namespace warpbook;
using raytrace::Scene;

namespace {

constexpr Extent small{48, 27};

std::vector<uchar4> draw(const Scene& scene, const Shot& shot, const std::string& rung = "bvh") {
    LitTrial trial(scene, shot);
    trial.solve(Selection(trial.entries(), rung));
    return trial.pixels.download();
}

bool same(const std::vector<uchar4>& a, const std::vector<uchar4>& b) {
    return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size() * sizeof(uchar4)) == 0;
}

// Stricter than the checker: the very same bytes.
void check_exact(const Scene& scene, Shot shot) {
    shot.samples = 1;
    const auto expected = mapped(reference(Stage(scene, shot.size), shot), &Expected::colour);
    for (const Entry& rung : list_entries<Job>()) {
        INFO(rung.name << ", " << scene.size() << " spheres, " << to_string(shot.size));
        CHECK(same(draw(scene, shot, rung.name), expected));
    }
}

int depth_below(const std::vector<Node>& tree, int link) {
    return link < 0 ? 0
                    : 1 + std::max(depth_below(tree, tree[link].left.link),
                                   depth_below(tree, tree[link].right.link));
}

bool meets(const Ray& ray, float4 ball) {
    return PlainSearch{{ball}}.find<Want::any>(ray).found();
}

float3 seen(float4 ball, float4 paint, int bounces, const Ray& ray) {
    return follow({&ball, &paint, 1, bounces}, PlainSearch{{ball}}, ray);
}

std::string lit_output(const std::string& path, std::vector<std::string> options) {
    options.insert(options.end(), {"--mode", "lit", "--size", "48x27", "--output", path});
    succeeded(run_chapter_program("raytrace", options));
    return read_whole_file(path);
}

}  // namespace

TEST_CASE("lit rungs give the reference's bytes at any size, count and camera") {
    NEEDS_DEVICE();
    for (const Extent size : {Extent{1, 1}, {17, 33}, {1, 900}, {900, 1}}) {
        check_exact(showpiece(100, 1), {.size = size});
    }
    for (const int count : {0, 1, 2, 3, 9, 3000}) {
        CHECK(static_cast<int>(showpiece(count, 2).size()) == count);
        check_exact(showpiece(count, 2), {.size = small});
    }
    for (const Orbit orbit : {Orbit{90, 0, 1}, {200, 89, 0.25f}, {-30, 5, 20}}) {
        check_exact(showpiece(300, 3), {.size = {33, 17}, .orbit = orbit, .bounces = max_bounces});
    }
    CHECK(check_every_rung([] { return make_trial(showpiece(200, 1), Shot{small}); }).empty());
}

TEST_CASE("lit rungs agree on degenerate scenes, and the camera finds them") {
    NEEDS_DEVICE();
    Scene coincident(200, {5, 5, 5, 2, 0, 1, 0});
    coincident[0] = {5, 5, 5, 2, 1, 0, 0};
    const std::vector<Scene> scenes{coincident,
                                    {{1e9f, -1e9f, 1e9f, 1e-30f, 1, 0, 0}},
                                    {{0, 0, 0, 1e9f, 1, 0, 0}, {1e9f, 0, 0, 1e-30f, 0, 0, 1}},
                                    {{-1e9f, 0, 0, 1e9f, 1, 0, 0}, {1e9f, 0, 0, 1e9f, 1, 1, 1}},
                                    raytrace::flat::random_scene(20, {1024, 1024}, 1)};
    const Shot shot{.size = small, .samples = 1};
    for (const Scene& scene : scenes) {
        check_exact(scene, shot);
        const std::vector<uchar4> picture = draw(scene, shot);
        CHECK(std::ranges::any_of(
            picture, [](uchar4 pixel) { return pixel.x > 100 + std::max(pixel.y, pixel.z); }));
    }
    CHECK(same(draw(coincident, shot), draw({coincident[0]}, shot)));
}

TEST_CASE("the tree stays shallow where the heuristic would peel it") {
    std::vector<float4> balls;
    for (int i = 0; i < 20000; ++i) {
        const float x = std::ldexp(1.0f, -(i % 120));
        balls.push_back(make_float4(x, 0, 0, x / 4));
    }
    const std::vector<Node> tree = build_tree(balls);
    CHECK(tree.size() == balls.size() - 1);
    CHECK(depth_below(tree, 0) <= max_tree_depth);
}

TEST_CASE("a shadow grid lists every ball that a shadow ray meets, within its size limit") {
    const std::vector<float4> balls = Stage(showpiece(2000, 1), small).balls;
    const float3 to_light = light(GENERATE(0, 1)).direction;
    const ShadowLists lists = build_shadow_lists(balls, to_light);
    int hits = 0;
    int listed = 0;
    for (int i = 0; i < static_cast<int>(balls.size()); ++i) {
        for (const float3 side : {lists.across.direction, -1 * lists.up.direction}) {
            const Ray grazing{along(along(xyz(balls[i]), balls[i].w, side), -9, to_light),
                              to_light};
            if (meets(grazing, balls[i])) {
                const int cell =
                    static_cast<int>(lists.up.place(grazing.origin)) * lists.across.cells +
                    static_cast<int>(lists.across.place(grazing.origin));
                ++hits;
                listed += std::count(lists.members.begin() + lists.starts.at(cell),
                                     lists.members.begin() + lists.starts.at(cell + 1), i);
            }
        }
    }
    CHECK(hits > 500);
    CHECK(listed == hits);

    const std::vector<float4> large(1000, make_float4(0, 1, 0, 1));
    CHECK(build_shadow_lists(large, to_light).members.size() <= most_grid_members(large.size()));
}

TEST_CASE("a ray tells a small, far ball from a near miss") {
    const float4 ball = make_float4(0, 0, -20, 1e-4f);
    CHECK(meets({{0.9e-4f, 0, 0}, {0, 0, -1}}, ball));
    CHECK_FALSE(meets({{1.1e-4f, 0, 0}, {0, 0, -1}}, ball));
    CHECK_FALSE(meets({{0, 0, 0}, {0, 0, 1}}, ball));
}

TEST_CASE("each light casts a shadow, and a mirror shows what is behind the viewer") {
    const float4 white = make_float4(1, 1, 1, 1);
    const Ray at_ground{{0.05f, 0.01f, 0.05f}, {0, -1, 0}};
    const float3 open = seen(make_float4(0, 0, 0, 0), white, 0, at_ground);
    for (int i = 0; i < light_count; ++i) {
        CHECK(std::abs(dot(light(i).direction, light(i).direction) - 1) < 2e-7f);
        const float3 centre = along(at_ground.origin, 1, light(i).direction);
        CHECK(seen(make_float4(centre.x, centre.y, centre.z, 0.1f), white, 0, at_ground).z <
              0.9f * open.z);
    }
    const float3 mirrored = seen(make_float4(2, 1, 0, 0.5f), white, 1, {{0, 1, 0}, {1, 0, 0}});
    CHECK(std::abs(mirrored.x - sky({-1, 0, 0}).x) < 1e-3f);
}

TEST_CASE("the lit check fails a wrong picture, whether it compares every pixel or a sample") {
    NEEDS_DEVICE();
    const Scene scene = showpiece(100, 1);
    const Shot shot{.size = {96, 54}, .samples = 1};
    const double most_pairs = GENERATE(1e9, 1e5);
    const std::vector<Expected> expected = reference(Stage(scene, shot.size), shot, most_pairs);
    CHECK((expected.size() == shot.size.area()) == (most_pairs == 1e9));
    const auto verdict = [&](const std::vector<uchar4>& picture) {
        return compare_picture(picture, shot.size.width, expected);
    };
    std::vector<uchar4> picture = draw(scene, shot);
    CHECK(verdict(picture).empty());
    CHECK_THAT(verdict(draw(scene, {.size = shot.size, .bounces = 2, .samples = 1})),
               mentions("pixels differ"));
    CHECK_THAT(verdict(draw({scene.begin(), scene.end() - 20}, shot)), mentions("pixels differ"));
    picture[97].w = 0;
    CHECK_THAT(verdict(picture), mentions("column 1, row 1 was not written"));

    const auto trial = make_trial(scene, shot);
    const Entry idle{.name = "idle", .idea = "", .prepare = [] { return Run([] {}); }};
    CHECK(check_entry(*trial, trial->entries().back()).status == Verdict::Status::passed);
    CHECK(check_entry(*trial, idle).status == Verdict::Status::failed);
}

TEST_CASE("refining in small steps, after a move, ends in the picture drawn at once") {
    NEEDS_DEVICE();
    const Scene scene = showpiece(100, 1);
    const Shot shot{.size = {67, 41}, .orbit = {40, 30, 1}, .samples = 3};
    LitTrial trial(scene, {.size = shot.size, .samples = shot.samples});
    Painter painter(trial, Selection(trial.entries(), ""));
    painter.finish();
    trial.shot = shot;
    painter.restart(true);
    int steps = 0;
    for (; !painter.finished(); ++steps) {
        painter.paint(1e-4);
    }
    CHECK(steps > shot.samples);
    CHECK(same(trial.pixels.download(), draw(scene, shot)));
    CHECK_FALSE(same(draw(scene, shot), draw(scene, {shot.size, shot.orbit, shot.bounces, 1})));
}

TEST_CASE("a lit scene survives a round trip through CSV, and .npy holds bytes") {
    NEEDS_DEVICE();
    const ScratchFolder folder;
    lit_output(folder.file("a.csv"), {"--spheres", "300"});
    const std::string direct = lit_output(folder.file("a.npy"), {"--spheres", "300"});
    CHECK(direct == lit_output(folder.file("b.npy"), {"--scene", folder.file("a.csv")}));
    CHECK(direct != lit_output(folder.file("c.npy"), {"--spheres", "300", "--seed", "2"}));
    CHECK_THAT(direct.substr(10, 100), mentions("u1") && mentions("(27, 48, 3)"));
}

TEST_CASE("lit options that make no sense are refused") {
    check_refused("raytrace", {"--bounces", "2"}, "go with --mode lit");
    check_refused("raytrace", {"--mode", "lit", "--variant", "tiles"}, "bvh");
    check_refused("raytrace", {"--mode", "lit", "--bench", "--samples", "4"}, "one sample");
    for (const char* camera : {"1,2", "0,95,1", "0,10,0", "nan,10,1", "0,10,1,"}) {
        check_refused("raytrace", {"--mode", "lit", "--camera", camera}, "is not a camera");
    }
}

TEST_CASE("the lit window refines to what --output writes, and follows the mouse") {
    SKIP_IF_ANY(why_no_virtual_screen());
    const VirtualScreen screen;
    std::vector<std::string> command{WARPBOOK_BIN_DIR "/warpbook-raytrace"};
    command.insert(command.end(), {"--mode", "lit", "--size", "201x161", "--spheres", "50",
                                   "--samples", "2", "--motion", "off"});
    BackgroundProgram program = screen.start(command);
    command.insert(command.end(), {"--output", screen.folder().file("a.png")});
    succeeded(run_program(command));
    const Picture finished = read_colour_image(screen.folder().file("a.png"));
    const auto at_home = [&] { return screen.shows(finished, 4); };
    REQUIRE(eventually(at_home));

    screen.xdotool({"mousemove", "300", "300", "mousedown", "1"});
    int x = 300;
    CHECK(eventually([&] {
        screen.xdotool({"mousemove", std::to_string(x += 10), "300"});
        return !at_home();
    }));
    screen.xdotool({"mouseup", "1", "sleep", "0.3", "key", "r"});
    CHECK(eventually(at_home));
    screen.xdotool({"click", "4"});
    CHECK(eventually([&] { return !at_home(); }));
    screen.xdotool({"key", "Escape"});
    succeeded(program.finish());
}
