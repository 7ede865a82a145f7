#include "chapters/01_raytrace/lit/problem.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "chapters/01_raytrace/lit/painter.hpp"
#include "chapters/01_raytrace/scene/options.hpp"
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
const auto motion_option =
    choice_option("--motion STATE", {"on", "off"},
                  "Whether the spheres move (default: only the built-in scene, in a window)");

void check(const Request& request) {
    note_unused_by_csv(request,
                       {"--variant", "--bounces", "--samples", "--camera", "--size", "--motion"});
    if ((request.check || request.explain) && (request.output.empty() || request.format == "csv")) {
        request.note_unused({"--samples"}, "a check takes one sample a pixel");
    }
}

std::unique_ptr<Trial> trial_for(const Request& request) {
    auto trial =
        std::make_unique<LitTrial>(scene_for(request), shot_for(request), ring_for(request));
    if (!request.check && !request.bench && !request.explain && !request.output.empty()) {
        trial->expect_one_picture();
    }
    return trial;
}

std::vector<Case> cases(std::uint64_t seed) {
    // From above, so that the scene fills the picture and no ray gets off lightly with the sky.
    const auto spheres = [seed](const char* name, int full_count, Extent size, double seconds = 0) {
        const std::size_t bytes = 48 * size.area() + std::size_t{500} * full_count;
        return scalable_case(name, bytes, [=](int divisor) {
            const int count = std::max(full_count / divisor / divisor, 20);
            const Shot shot{.size = divided(size, divisor),
                            .orbit = {.elevation = 48, .zoom = 0.9f},
                            .seconds = seconds};
            return make_trial(showpiece(count, seed), shot, showpiece_ring(count));
        });
    };
    return {spheres("lit-20", 20, {1024, 1024}), spheres("lit-2000", 2000, {1024, 1024}),
            spheres("lit-100k", 100'000, {1920, 1080}),
            spheres("lit-moving", 100'000, {1920, 1080}, moved_seconds)};
}

Typed any_input(Dice& dice) {
    const int spheres = dice.amount(1, 100'000);
    return {{"--spheres", std::to_string(spheres)},
            {"--size", dice.size(2e9 / (spheres + 500))},
            {"--bounces", dice.one_of({"0", "1", "3", "6"})},
            {"--motion", dice.one_of({"on", "off"})}};
}

}  // namespace

LitTrial::LitTrial(const Scene& scene, const Shot& first_shot, const Ring& ring)
    : shot(first_shot),
      stage(scene, shot.size),
      pixels(shot.size.area()),
      ring_(ring),
      at_rest_(stage.balls),
      balls_(stage.balls),
      paints_(stage.paints) {
    pixels.fill_bytes(0);
    job.world = {balls_.data(), paints_.data(), static_cast<int>(scene.size()), shot.bounces};
    job.cpu_built = &cpu_built_;
    job.frame = {.pixels = pixels.data(), .size = shot.size, .camera = stage.camera(shot.orbit)};
    job.frame.tiles = job.frame.all_tiles();
    if (shot.seconds > 0) {
        move_to(shot.seconds);
    }
}

void LitTrial::move_to(double seconds) {
    move_balls(at_rest_.data(), balls_.data(), job.world.count, Moment(ring_, seconds));
    cpu_built_.forget();
    job.moved = true;
}

// The CPU's tree draws faster than the GPU's, but that repays its building only if there are many
// rays for each ball.
void LitTrial::expect_one_picture() {
    constexpr double rays_a_ball = on_simulator ? 5 : 20'000;
    job.moved |= 1.0 * shot.size.area() * shot.samples < rays_a_ball * job.world.count;
}

std::vector<Entry> LitTrial::entries() {
    std::vector<Entry> entries = entries_for(job);
    if (on_simulator && job.moved) {
        for (Entry& entry : entries) {
            entry.preferred = false;  // best_on_simulator is for a scene that stands still
        }
    }
    if (shot.seconds > 0) {
        // A rung is set up before the move, so one that does not build again fails its check.
        for (Entry& entry : entries) {
            entry.prepare = [this, prepare = entry.prepare] {
                move_to(0);
                Run run = prepare();
                move_to(shot.seconds);
                return run;
            };
        }
    }
    return entries;
}

std::vector<Expected> LitTrial::expected() {
    Stage moved = stage;
    const Moment moment(ring_, shot.seconds);
    for (int i = 0; i < job.world.count; ++i) {
        moved.balls[i] = moment.place(stage.balls.data(), i);
    }
    return reference(moved, shot, most_pairs);
}

std::string LitTrial::description() const {
    return fmt::format(
        "{} pixels, {} spheres, shadows, {} bounces ({})", to_string(shot.size), job.world.count,
        shot.bounces,
        shot.seconds > 0 ? "all have moved, and building is timed too" : "building is not timed");
}

Entry LitTrial::ceiling() {
    return write_ceiling(pixels.bytes());
}

void LitTrial::solve(const Selection& rung) {
    const Job first_sample = job;
    Painter(*this, rung).finish();
    job = first_sample;
}

Parts parts_of(const Job& job) {
    return {job.frame.tiles, tile_threads};
}

void solve_parts(const Job& job, int first, int count, const Solve<Job>& solve) {
    Job tiles = job;
    tiles.frame.first_tile += first;
    tiles.frame.tiles = count;
    tiles.moved = job.moved && first == 0;
    solve(tiles);
}

Scene scene_for(const Request& request) {
    if (request.has(scene_option)) return read_scene(request.get(scene_option));
    return showpiece(request.get(spheres_option, default_count), request.seed);
}

Ring ring_for(const Request& request) {
    if (request.has(scene_option)) return {};
    return showpiece_ring(request.get(spheres_option, default_count));
}

std::optional<bool> motion_for(const Request& request) {
    if (!request.has(motion_option)) return std::nullopt;
    return request.get(motion_option) == "on";
}

Shot shot_for(const Request& request) {
    const Shot usual;
    return {request.size.value_or(usual.size), request.get(camera_option, usual.orbit),
            request.get(bounces_option, usual.bounces), request.get(samples_option, usual.samples),
            motion_for(request).value_or(false) ? moved_seconds : 0};
}

std::unique_ptr<Trial> make_trial(const Scene& scene, const Shot& shot, const Ring& ring) {
    return std::make_unique<LitTrial>(scene, shot, ring);
}

Problem problem() {
    return {.name = "lit",
            .options = {&spheres_option, &scene_option, &bounces_option, &samples_option,
                        &camera_option, &motion_option},
            .rungs = list_entries<Job>(),
            .trial = trial_for,
            .cases = cases,
            .standard_case = "lit-2000",
            .small_input = {{"--size", "32x24"}, {"--spheres", "200"}},
            .any_input = any_input,
            .check = check,
            .demo = make_demo,
            .write = write_csv_scene<scene_for>,
            .studies = [](std::uint64_t seed) { return std::vector{frame_study(seed)}; },
            .growing = {{"lit, 1280x720 pixels", Shot{}.size},
                        {"lit, 100000 spheres", Shot{}.size, &spheres_option, 100'000}}};
}

}  // namespace raytrace::lit
