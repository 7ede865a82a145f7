#include "chapters/01_raytrace/problem.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "chapters/01_raytrace/device_scene.hpp"
#include "common/base/random.hpp"
#include "common/base/text.hpp"
#include "common/ladder/ceiling.hpp"
#include "common/ladder/compare.hpp"

namespace raytrace {
namespace {

using namespace warpbook;

class FlatTrial : public Trial {
public:
    FlatTrial(Scene scene, Extent size) : size_(size), device_(std::move(scene), size) {}

    [[nodiscard]] std::string description() const override {
        return fmt::format("{} pixels, {} spheres", to_string(size_), device_.job.count);
    }

    [[nodiscard]] Work work() const override { return {1e-9 * size_.area(), "Gpixel/s"}; }
    std::vector<Entry> entries() override { return entries_for(device_.job); }
    Entry ceiling() override { return write_ceiling(size_.area() * sizeof(uchar4)); }
    void reset() override { device_.poison_picture(); }

    // No tolerance: see hit.hpp.
    std::string verify() override {
        if (expected_.empty()) {
            expected_ = reference(device_.scene(), size_);
        }
        return compare(reinterpret_cast<const std::uint8_t*>(device_.job.frame.pixels), expected_,
                       {.width = static_cast<std::size_t>(size_.width), .channels = 4});
    }

private:
    Extent size_;
    DeviceScene device_;
    std::vector<std::uint8_t> expected_;
};

// A smaller picture gets fewer spheres, so that it is as crowded as the full one.
Case random_case(const std::string& name, int count, Extent size, std::uint64_t seed) {
    return scalable_case(name, 3 * size.area() * sizeof(uchar4), [=](int divisor) {
        const Extent smaller = divided(size, divisor);
        const int fewer = std::max(count / divisor / divisor, 1);
        return make_trial(random_scene(fewer, smaller, seed), smaller);
    });
}

}  // namespace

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

std::unique_ptr<Trial> make_trial(Scene scene, Extent size) {
    return std::make_unique<FlatTrial>(std::move(scene), size);
}

std::vector<Case> standard_cases(std::uint64_t seed) {
    constexpr Extent large{3840, 2160};
    std::vector<Case> cases{random_case("spheres-20", default_count, default_size, seed),
                            random_case("spheres-20-4k", default_count, large, seed)};
    for (const int count : {100, 500, 1000, 2000}) {
        cases.push_back(random_case(fmt::format("spheres-{}", count), count, large, seed));
    }
    return cases;
}

Parts parts_of(const Job& job) {
    return {job.frame.size.height, static_cast<std::size_t>(job.frame.size.width)};
}

void solve_parts(const Job& job, int first, int count, const Solve<Job>& solve) {
    Job rows = job;
    rows.frame.pixels += first * job.frame.size.width;
    rows.frame.top += first;
    rows.frame.size.height = count;
    solve(rows);
}

}  // namespace raytrace
