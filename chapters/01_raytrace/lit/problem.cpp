#include "chapters/01_raytrace/lit/problem.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/base/table.hpp"
#include "common/base/text.hpp"
#include "common/ladder/ceiling.hpp"

namespace raytrace::lit {
namespace {

using namespace warpbook;

class LitTrial : public Trial {
public:
    LitTrial(const std::vector<Sphere>& scene, const Shot& shot)
        : shot_(shot), device_(scene, shot) {}

    [[nodiscard]] std::string description() const override {
        return fmt::format(
            "{} pixels, {} spheres, shadows, {} bounces (tree and grids built apart in {} ms)",
            to_string(shot_.size), device_.job.world.count, shot_.bounces,
            format_figure(device_.build_milliseconds()));
    }

    [[nodiscard]] Work work() const override { return {1e-6 * shot_.size.area(), "Mpixel/s"}; }
    std::vector<Entry> entries() override { return entries_for(device_.job); }
    Entry ceiling() override { return write_ceiling(device_.pixels.bytes()); }

    // The usual poison would pass for a white pixel. No rung writes a fourth byte of 0.
    void reset() override { device_.pixels.fill_bytes(0); }

    std::string verify() override {
        if (expected_.empty()) {
            expected_ = reference(device_.stage(), shot_);
        }
        return compare_picture(device_.pixels.download(), shot_.size.width, expected_);
    }

private:
    Shot shot_;
    DeviceStage device_;
    std::vector<Expected> expected_;
};

// From above, so that the scene fills the picture and no ray gets off lightly with the sky.
Case showpiece_case(const std::string& name, int count, Extent size, std::uint64_t seed) {
    const std::size_t bytes = 16 * size.area() + std::size_t{400} * count;
    return scalable_case(name, bytes, [=](int divisor) {
        const int fewer = std::max(count / divisor / divisor, 20);
        return make_trial(showpiece(fewer, seed), {.size = divided(size, divisor),
                                                   .orbit = {.elevation = 48, .zoom = 0.9f}});
    });
}

}  // namespace

std::unique_ptr<Trial> make_trial(const std::vector<Sphere>& scene, Shot shot) {
    shot.samples = 1;
    return std::make_unique<LitTrial>(scene, shot);
}

std::vector<Case> standard_cases(std::uint64_t seed) {
    return {showpiece_case("lit-20", 20, {1024, 1024}, seed),
            showpiece_case("lit-2000", 2000, {1024, 1024}, seed),
            showpiece_case("lit-100k", 100'000, {1920, 1080}, seed)};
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

}  // namespace raytrace::lit
