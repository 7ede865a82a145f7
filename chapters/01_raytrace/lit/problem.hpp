#pragma once

#include "chapters/01_raytrace/lit/stage.hpp"
#include "common/cuda/buffer.hpp"
#include "common/ladder/problem.hpp"

namespace raytrace::lit {

inline constexpr int max_bounces = 8;

// How to draw a scene.
struct Shot {
    Extent size{1280, 720};
    Orbit orbit = {};
    int bounces = 3;
    int samples = 16;  // in a finished picture
};

// What the CPU makes of one pixel's first sample.
struct Expected {
    int pixel;  // row * width + column
    uchar4 colour;
};

// Tests every sphere and knows nothing of the tree. Up to `most_pairs` pixels times spheres it
// draws every pixel; past that, one at random from each run of so many that it stays within them.
// All of lit-100k would be about 10^12 tests, which take minutes even on 16 cores.
std::vector<Expected> reference(const Stage& stage, const Shot& shot, double most_pairs = 3e9);

// How a picture differs from the reference by more than the tolerance, or "".
std::string compare_picture(const std::vector<uchar4>& picture, int width,
                            const std::vector<Expected>& expected);

// A scene, its tree, its shadow grids and its picture on the device, and the Job that points to
// them. The job is the first sample of the whole picture, and a Painter takes it further.
class LitTrial : public CheckedTrial<std::vector<Expected>> {
public:
    LitTrial(const Scene& scene, const Shot& first_shot);

    [[nodiscard]] std::string description() const override;
    [[nodiscard]] Work work() const override { return {1e-6 * shot.size.area(), "Mpixel/s"}; }
    std::vector<Entry> entries() override { return entries_for(job); }
    Entry ceiling() override;
    DeviceImage result() override { return {pixels.data(), shot.size}; }
    void solve(const Selection& rung) override;

    // The usual poison would pass for a white pixel. No rung writes a fourth byte of 0.
    void reset() override { pixels.fill_bytes(0); }

    Shot shot;
    Stage stage;
    DeviceBuffer<uchar4> pixels;
    double build_milliseconds = 0;  // of the tree and the grids
    Job job;

private:
    std::vector<Expected> expected() override { return reference(stage, shot); }
    std::string differences(const std::vector<Expected>& answer) override {
        return compare_picture(pixels.download(), shot.size.width, answer);
    }

    DeviceBuffer<float4> balls_, paints_;
    DeviceBuffer<Node> tree_;
    DeviceBuffer<int> shadow_starts_[light_count], shadow_members_[light_count];
};

Scene scene_for(const Request& request);
Shot shot_for(const Request& request);

std::unique_ptr<Trial> make_trial(const Scene& scene, const Shot& shot);

// With `live` false, its first frame is the finished picture.
std::unique_ptr<Demo> make_demo(const Request& request, bool live);

Problem problem();

}  // namespace raytrace::lit
