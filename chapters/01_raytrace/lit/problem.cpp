#include "chapters/01_raytrace/lit/problem.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "chapters/01_raytrace/lit/painter.hpp"
#include "chapters/01_raytrace/scene/options.hpp"
#include "common/base/system.hpp"
#include "common/base/table.hpp"
#include "common/base/text.hpp"
#include "common/ladder/ceiling.hpp"

namespace raytrace::lit {

namespace {

constexpr int default_count = 6000;

const auto bounces_option =
    integer_option("--bounces N", 0, max_bounces, "How often a ray may be mirrored (default 3)");
const auto samples_option =
    integer_option("--samples N", 1, 4096, "Rays a pixel in the finished picture (default 16)")
        .excluding({"--bench"}, "that times one sample a pixel");
const auto camera_option = parsed_option(
    "--camera A,E,Z", parse_orbit, "Azimuth and elevation in degrees, and zoom (default 0,8,1)");

void check(const Request& request) {
    note_unused_by_csv(request, {"--variant", "--bounces", "--samples", "--camera", "--size"});
    if ((request.check || request.explain) && (request.output.empty() || request.format == "csv")) {
        request.note_unused({"--samples"}, "a check takes one sample a pixel");
    }
}

std::unique_ptr<Trial> trial_for(const Request& request) {
    return make_trial(scene_for(request), shot_for(request));
}

std::vector<Case> cases(std::uint64_t seed) {
    // From above, so that the scene fills the picture and no ray gets off lightly with the sky.
    const auto spheres = [seed](const char* name, int count, Extent size) {
        return scalable_case(name, 16 * size.area() + std::size_t{400} * count, [=](int divisor) {
            return make_trial(showpiece(std::max(count / divisor / divisor, 20), seed),
                              {divided(size, divisor), {.elevation = 48, .zoom = 0.9f}});
        });
    };
    return {spheres("lit-20", 20, {1024, 1024}), spheres("lit-2000", 2000, {1024, 1024}),
            spheres("lit-100k", 100'000, {1920, 1080})};
}

Typed any_input(Dice& dice) {
    const int spheres = dice.amount(1, 100'000);
    return {{"--spheres", std::to_string(spheres)},
            {"--size", dice.size(2e9 / (spheres + 500))},
            {"--bounces", dice.one_of({"0", "1", "3", "6"})}};
}

}  // namespace

LitTrial::LitTrial(const Scene& scene, const Shot& first_shot)
    : shot(first_shot),
      stage(scene, shot.size),
      pixels(shot.size.area()),
      balls_(stage.balls),
      paints_(stage.paints) {
    const double start = wall_seconds();
    tree_ = DeviceBuffer<Node>(build_tree(stage.balls));
    for (int i = 0; i < light_count; ++i) {
        const ShadowLists lists = build_shadow_lists(stage.balls, light(i).direction);
        shadow_starts_[i] = DeviceBuffer<int>(lists.starts);
        shadow_members_[i] = DeviceBuffer<int>(lists.members);
        job.shadows[i] = {lists.across, lists.up, shadow_starts_[i].data(),
                          shadow_members_[i].data()};
    }
    build_milliseconds = 1000 * (wall_seconds() - start);

    pixels.fill_bytes(0);
    job.world = {balls_.data(), paints_.data(), static_cast<int>(scene.size()), shot.bounces};
    job.tree = tree_.data();
    job.frame = {.pixels = pixels.data(), .size = shot.size, .camera = stage.camera(shot.orbit)};
    job.frame.tiles = job.frame.all_tiles();
}

std::string LitTrial::description() const {
    return fmt::format(
        "{} pixels, {} spheres, shadows, {} bounces (tree and grids built apart in {} ms)",
        to_string(shot.size), job.world.count, shot.bounces, format_figure(build_milliseconds));
}

Entry LitTrial::ceiling() {
    return write_ceiling(pixels.bytes());
}

void LitTrial::solve(const Selection& rung) {
    const Frame first_sample = job.frame;
    Painter(*this, rung).finish();
    job.frame = first_sample;
}

Parts parts_of(const Job& job) {
    return {job.frame.tiles, tile_threads};
}

void solve_parts(const Job& job, int first, int count, const Solve<Job>& solve) {
    Job tiles = job;
    tiles.frame.first_tile += first;
    tiles.frame.tiles = count;
    solve(tiles);
}

Scene scene_for(const Request& request) {
    if (request.has(scene_option)) return read_scene(request.get(scene_option));
    return showpiece(request.get(spheres_option, default_count), request.seed);
}

Shot shot_for(const Request& request) {
    const Shot usual;
    return {request.size.value_or(usual.size), request.get(camera_option, usual.orbit),
            request.get(bounces_option, usual.bounces), request.get(samples_option, usual.samples)};
}

std::unique_ptr<Trial> make_trial(const Scene& scene, const Shot& shot) {
    return std::make_unique<LitTrial>(scene, shot);
}

Problem problem() {
    return {.name = "lit",
            .options = {&spheres_option, &scene_option, &bounces_option, &samples_option,
                        &camera_option},
            .rungs = list_entries<Job>(),
            .trial = trial_for,
            .cases = cases,
            .standard_case = "lit-2000",
            .small_input = {{"--size", "32x24"}, {"--spheres", "200"}},
            .any_input = any_input,
            .check = check,
            .demo = make_demo,
            .write = write_csv_scene<scene_for>,
            .growing = {{"lit, 1280x720 pixels", Shot{}.size},
                        {"lit, 100000 spheres", Shot{}.size, &spheres_option, 100'000}}};
}

}  // namespace raytrace::lit
