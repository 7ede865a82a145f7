#pragma once

#include "chapters/01_raytrace/lit/cpu_built.hpp"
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

    // If not 0, the picture shows the scene after so much motion, and every run of a rung counts as
    // the first since a move.
    double seconds = 0;
};

// By this time every ball has left its place.
inline constexpr double moved_seconds = 2;

// What the CPU makes of one pixel's first sample.
struct Expected {
    int pixel;  // row * width + column
    uchar4 colour;
};

inline constexpr double usual_most_pairs = 3e9;

// Tests every sphere and knows nothing of the tree. Up to `most_pairs` pixels times spheres it
// draws every pixel; past that, one at random from each run of so many that it stays within them.
// All of lit-100k would be about 10^12 tests, which take minutes even on 16 cores.
std::vector<Expected> reference(const Stage& stage, const Shot& shot,
                                double most_pairs = usual_most_pairs);

// How a picture differs from the reference by more than the tolerance, or "".
std::string compare_picture(const std::vector<uchar4>& picture, int width,
                            const std::vector<Expected>& expected);

// A scene and its picture on the device, and the Job that points to them. The job is the first
// sample of the whole picture, and a Painter takes it further.
class LitTrial : public CheckedTrial<std::vector<Expected>> {
public:
    LitTrial(const Scene& scene, const Shot& first_shot, const Ring& ring = {});

    [[nodiscard]] std::string description() const override;
    [[nodiscard]] Work work() const override { return {1e-6 * shot.size.area(), "Mpixel/s"}; }
    std::vector<Entry> entries() override;
    Entry ceiling() override;
    DeviceImage result() override { return {pixels.data(), shot.size}; }
    void solve(const Selection& rung) override;

    // The usual poison would pass for a white pixel. No rung writes a fourth byte of 0.
    void reset() override { pixels.fill_bytes(0); }

    // Queues the kernel that puts the balls where they are at this time.
    void move_to(double seconds);

    // Makes the default rung the one that finishes a picture soonest, building included.
    void expect_one_picture();

    Shot shot;
    Stage stage;  // at rest
    DeviceBuffer<uchar4> pixels;
    Job job;
    double most_pairs = usual_most_pairs;  // for the reference

private:
    std::vector<Expected> expected() override;
    std::string differences(const std::vector<Expected>& answer) override {
        return compare_picture(pixels.download(), shot.size.width, answer);
    }

    Ring ring_;
    DeviceBuffer<float4> at_rest_, balls_, paints_;
    CpuBuilt cpu_built_;
};

Scene scene_for(const Request& request);
Ring ring_for(const Request& request);
Shot shot_for(const Request& request);

// What --motion says, if it is given.
std::optional<bool> motion_for(const Request& request);

std::unique_ptr<Trial> make_trial(const Scene& scene, const Shot& shot, const Ring& ring = {});

// How long the parts of one of the window's frames take, with up to a million moving spheres.
Study frame_study(std::uint64_t seed);

// With `live` false, its first frame is the finished picture.
std::unique_ptr<Demo> make_demo(const Request& request, bool live);

Problem problem();

}  // namespace raytrace::lit
