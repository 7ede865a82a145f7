#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "chapters/01_raytrace/lit/painter.hpp"
#include "common/base/table.hpp"

namespace raytrace::lit {
namespace {

// How long a frame may spend on rays.
constexpr double frame_milliseconds = on_simulator ? 50 : 12;

class OrbitDemo : public Demo {
public:
    OrbitDemo(const Request& request, bool live)
        : shot_(shot_for(request)), first_orbit_(shot_.orbit), seed_(request.seed), live_(live) {
        show(scene_for(request), request.variant);
    }

    Selection* selection() override { return &painter_->selection(); }
    DeviceImage image() override { return trial_->result(); }

    // Every frame takes the time that it is given, so the panel shows a sample's time instead.
    [[nodiscard]] bool timed() const override { return false; }

    void step() override { drawn_ = false; }

    void compute() override {
        if (std::exchange(drawn_, false)) {
            return;
        }
        if (live_) {
            painter_->paint(frame_milliseconds);
        } else {
            painter_->finish();
        }
    }

    void reset() override {
        shot_.orbit = first_orbit_;
        restart();
    }

    void controls(Panel& panel) override {
        panel.text(
            fmt::format("{} of {} samples a pixel", painter_->samples_done(), shot_.samples));
        panel.text(fmt::format("About {} ms a sample{}",
                               format_figure(painter_->sample_milliseconds()),
                               on_simulator ? ", on the CPU" : ""));
        panel.text(fmt::format("Tree of {} spheres built in {} ms", trial_->job.world.count,
                               format_figure(trial_->build_milliseconds)));
        panel.text(fmt::format("--camera {:.0f},{:.0f},{:.2f}", shot_.orbit.azimuth,
                               shot_.orbit.elevation, shot_.orbit.zoom));
        if (panel.slider("bounces", shot_.bounces, 0, max_bounces)) {
            redraw();
        }
        // A million take a second to set up, which is too long to do while the slider moves.
        panel.slider("spheres", count_, 1, std::max(1'000'000, count_), Panel::Scale::logarithmic);
        if (panel.button("Make a scene of that many")) {
            show(showpiece(count_, ++seed_), selection()->wanted());
            compute();
        }
        panel.text("Drag to orbit, and turn the wheel to zoom. Drop a .csv scene here to open it.");
    }

    void point(const Pointer& pointer) override {
        Orbit orbit = shot_.orbit;
        if (pointer.left) {
            const float degrees_a_pixel = 180.0f / std::max(shot_.size.width, shot_.size.height);
            orbit.azimuth -= degrees_a_pixel * (pointer.x - pointer.previous_x);
            orbit.elevation += degrees_a_pixel * (pointer.y - pointer.previous_y);
            orbit.elevation = std::clamp(orbit.elevation, 0.0f, Orbit::max_elevation);
        }
        orbit.zoom = std::clamp(orbit.zoom * std::pow(1.12f, pointer.wheel), Orbit::min_zoom,
                                Orbit::max_zoom);
        if (orbit != shot_.orbit) {
            shot_.orbit = orbit;
            redraw();
        }
    }

    void open(const std::string& path) override {
        show(read_scene(path), selection()->wanted());
        reset();
    }

private:
    void restart() {
        trial_->shot = shot_;
        painter_->restart(live_);
        drawn_ = false;
    }

    // Draws at once, because a paused window would not.
    void redraw() {
        restart();
        compute();
        drawn_ = true;
    }

    // If the rung refuses the scene, the old one stays.
    void show(const Scene& scene, const std::string& variant) {
        auto next = std::make_unique<LitTrial>(scene, shot_);
        painter_ = std::make_unique<Painter>(*next, Selection(next->entries(), variant));
        trial_ = std::move(next);
        count_ = trial_->job.world.count;
        restart();
    }

    Shot shot_;
    Orbit first_orbit_;
    std::uint64_t seed_;
    bool live_;
    bool drawn_ = false;  // this frame has had its share of rays
    int count_ = 0;
    std::unique_ptr<LitTrial> trial_;
    std::unique_ptr<Painter> painter_;
};

}  // namespace

std::unique_ptr<Demo> make_demo(const Request& request, bool live) {
    return std::make_unique<OrbitDemo>(request, live);
}

}  // namespace raytrace::lit
