#include "chapters/01_raytrace/flat/problem.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/base/random.hpp"
#include "common/base/text.hpp"
#include "common/io/progress.hpp"
#include "common/ladder/ceiling.hpp"

namespace raytrace::flat {

namespace {

constexpr Extent default_size{1024, 1024};
constexpr int default_count = 20;

Job some_rows(Job job, int first, int count) {
    job.image += first * job.size.width;
    job.top += first;
    job.size.height = count;
    return job;
}

void check(const Request& request) {
    note_unused_by_csv(request, {"--variant"});
    if (request.has(scene_option)) note_unused_by_csv(request, {"--size"});
}

std::unique_ptr<Trial> trial_for(const Request& request) {
    return make_trial(scene_for(request), size_for(request));
}

std::vector<Case> cases(std::uint64_t seed) {
    // A smaller picture gets fewer spheres, so that it is as crowded as the full one.
    const auto spheres = [seed](const char* name, int count, Extent size = {3840, 2160}) {
        return scalable_case(name, 3 * size.area() * sizeof(uchar4), [=](int divisor) {
            const int fewer = std::max(count / divisor / divisor, 1);
            const Extent small = divided(size, divisor);
            return make_trial(random_scene(fewer, small, seed), small);
        });
    };
    return {spheres("spheres-20", 20, default_size),
            spheres("spheres-20-4k", 20),
            spheres("spheres-100", 100),
            spheres("spheres-500", 500),
            spheres("spheres-1000", 1000),
            spheres("spheres-2000", 2000)};
}

Typed any_input(Dice& dice) {
    const int spheres = dice.amount(1, 20'000);
    return {{"--spheres", std::to_string(spheres)}, {"--size", dice.size(2e9 / (spheres + 100))}};
}

}  // namespace

// Making the lists takes a few microseconds. In that time one thread tests about 50 spheres, and a
// multiprocessor makes about 50,000 tests. Writing a pixel costs as much as four tests.
bool is_tiny(const Job& job) {
    return job.count <= 50 &&
           (job.count + 4) * job.size.area() < 50'000UL * device().multiprocessors;
}

Scene random_scene(int count, Extent size, std::uint64_t seed) {
    const float reach_x = 500.0f * size.width / default_size.width;
    const float reach_y = 500.0f * size.height / default_size.height;
    Random random(seed);
    Scene scene(count);
    for (Sphere& sphere : scene) {
        sphere = {.x = random.uniform(-reach_x, reach_x),
                  .y = random.uniform(-reach_y, reach_y),
                  .z = random.uniform(-500, 500),
                  .radius = random.uniform(20, 120),
                  .r = random.uniform(0, 1),
                  .g = random.uniform(0, 1),
                  .b = random.uniform(0, 1)};
    }
    return scene;
}

FlatTrial::FlatTrial(Scene scene, Extent size) : size_(size), image_(size.area()) {
    set_scene(std::move(scene));
}

void FlatTrial::set_scene(Scene scene) {
    if (scene.size() > spheres_.size()) {
        spheres_ = DeviceBuffer<Sphere>(scene.size());
    }
    scene_ = std::move(scene);
    spheres_.upload(scene_);
    const int count = static_cast<int>(scene_.size());
    job_ = {image_.data(), size_, -(size_.height / 2), scene_.data(), spheres_.data(), count};
}

std::string FlatTrial::description() const {
    return fmt::format("{} pixels, {} spheres", to_string(size_), scene_.size());
}

Entry FlatTrial::ceiling() {
    return write_ceiling(image_.bytes());
}

// In bands of rows, so that a long render shows progress and no launch runs for seconds.
void FlatTrial::solve(const Selection& rung) {
    const double tests_a_band = on_simulator ? 2e8 : 5e10;
    const double tests_a_row = (job_.count + 1.0) * size_.width;
    const int band = static_cast<int>(std::clamp(tests_a_band / tests_a_row / 32, 1.0, 1e6)) * 32;
    const Job whole = job_;
    Progress progress("raytrace", size_.height);
    for (int row = 0; row < size_.height; row += band) {
        progress.advance(row);
        job_ = some_rows(whole, row, std::min(band, size_.height - row));
        rung.run_and_wait();
    }
    job_ = whole;
}

int rows_of(const Job& job) {
    return job.size.height;
}

void solve_bands(Job& job, const Solve<Job>& solve) {
    for_each_band(rows_of(job), [&](int first, int rows) { solve_parts(job, first, rows, solve); });
}

Parts parts_of(const Job& job) {
    return {rows_of(job), static_cast<std::size_t>(job.size.width)};
}

void solve_parts(const Job& job, int first, int count, const Solve<Job>& solve) {
    Job rows = some_rows(job, first, count);
    solve(rows);
}

Extent size_for(const Request& request) {
    return request.size.value_or(default_size);
}

Scene scene_for(const Request& request) {
    if (request.has(scene_option)) return read_scene(request.get(scene_option));
    const int count = request.get(spheres_option, default_count);
    return random_scene(count, size_for(request), request.seed);
}

std::unique_ptr<Trial> make_trial(Scene scene, Extent size) {
    return std::make_unique<FlatTrial>(std::move(scene), size);
}

Problem problem() {
    return {.name = "flat",
            .options = {&spheres_option, &scene_option},
            .rungs = list_entries<Job>(),
            .trial = trial_for,
            .cases = cases,
            .standard_case = "spheres-20",
            .small_input = {{"--size", "64x64"}},
            .any_input = any_input,
            .check = check,
            .demo = make_demo,
            .write = write_csv_scene<scene_for>,
            .growing = {{"1024x1024 pixels", default_size},
                        {"20 spheres", default_size, &spheres_option, default_count}}};
}

}  // namespace raytrace::flat
