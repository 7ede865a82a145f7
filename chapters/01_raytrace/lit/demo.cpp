#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "chapters/01_raytrace/lit/painter.hpp"
#include "chapters/01_raytrace/scene/options.hpp"
#include "common/base/system.hpp"
#include "common/base/table.hpp"

namespace raytrace::lit {
namespace {

// How long a frame may spend on rays. Showing the picture can take 6 ms of a frame's 16.7.
constexpr double frame_milliseconds = on_simulator ? 50 : 9;

// With slower frames than this, the window would hardly answer the mouse.
constexpr double slowest_frame_seconds = 0.5;

class OrbitDemo : public Demo {
public:
    OrbitDemo(const Request& request, bool live)
        : shot_(shot_for(request)),
          first_orbit_(shot_.orbit),
          seed_(request.seed),
          live_(live),
          files_move_(motion_for(request).value_or(false)) {
        if (live) {
            shot_.seconds = 0;  // a window keeps its own time
        }
        show(scene_for(request), ring_for(request),
             motion_for(request).value_or(!request.has(scene_option)), request.variant);
    }

    Selection* selection() override { return &painter_->selection(); }
    DeviceImage image() override { return trial_->result(); }

    // Every frame takes the time that it is given, so the panel shows a sample's time instead.
    [[nodiscard]] bool timed() const override { return false; }

    // By the clock, so that the speed is the same on any machine. A gap that is much longer than
    // the last frame was a pause, and does not count.
    void advance() override {
        const double now = wall_seconds();
        pass(std::min(now - std::exchange(advanced_at_, now), frame_seconds_ + 0.1));
    }

    void step() override {
        pass(1.0 / 30);
        drawn_ = false;
    }

    void compute() override {
        if (std::exchange(drawn_, false)) {
            return;
        }
        if (!live_) {
            painter_->finish();
        } else if (moving()) {
            draw_moving_frame();
        } else {
            painter_->paint(frame_milliseconds);
        }
    }

    void reset() override {
        shot_.orbit = first_orbit_;
        if (std::exchange(seconds_, 0) > 0) {
            trial_->move_to(0);
        }
        restart();
    }

    void controls(Panel& panel) override {
        motion_controls(panel);
        panel.text(
            fmt::format("{} of {} samples a pixel", painter_->samples_done(), shot_.samples));
        panel.text(fmt::format("About {} ms a sample{}",
                               format_figure(painter_->sample_milliseconds()),
                               on_simulator ? ", on the CPU" : ""));
        describe_building(panel);
        panel.text(fmt::format("--camera {:.0f},{:.0f},{:.2f}", shot_.orbit.azimuth,
                               shot_.orbit.elevation, shot_.orbit.zoom));
        if (panel.slider("bounces", shot_.bounces, 0, max_bounces)) {
            redraw();
        }
        // A million take a second to set up, which is too long to do while the slider moves.
        panel.slider("spheres", count_, 1, std::max(1'000'000, count_), Panel::Scale::logarithmic);
        if (panel.button("Make a scene of that many")) {
            show(showpiece(count_, ++seed_), showpiece_ring(count_), motion_wanted_,
                 selection()->wanted());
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
        show(read_scene(path), {}, files_move_, selection()->wanted());
        reset();
    }

private:
    [[nodiscard]] const std::string& rung() const { return painter_->selection().current().name; }
    [[nodiscard]] bool held_up() const { return motion_wanted_ && slow_rung_ == rung(); }
    [[nodiscard]] bool moving() const { return live_ && motion_wanted_ && !held_up(); }

    void pass(double seconds) {
        if (moving()) {
            seconds_ += seconds;
        }
    }

    void draw_moving_frame() {
        const double start = wall_seconds();
        trial_->move_to(seconds_);
        painter_->paint_afresh(frame_milliseconds);
        frame_seconds_ = wall_seconds() - start;
        // A single slow frame may be the machine's fault, unless it is very slow.
        slow_seconds_ = frame_seconds_ > slowest_frame_seconds ? slow_seconds_ + frame_seconds_ : 0;
        if (slow_seconds_ > 3 * slowest_frame_seconds && rung() != tolerated_rung_) {
            slow_rung_ = rung();
            slow_seconds_ = 0;
        }
    }

    void motion_controls(Panel& panel) {
        if (bool ticked = moving(); panel.checkbox("move the spheres", ticked)) {
            if (ticked && slow_rung_ == rung()) {
                tolerated_rung_ = std::exchange(slow_rung_, "");
            }
            motion_wanted_ = ticked;
            if (ticked) {
                // Unless the user has chosen a rung, a moving scene has a default of its own.
                trial_->move_to(seconds_);
                painter_->selection().switch_to(trial_->entries());
            }
        }
        if (held_up()) {
            panel.warning(fmt::format(
                "The spheres have stopped: {} is too slow for so many. Choose another rung or "
                "fewer spheres, or tick the box to go on.",
                rung()));
        } else if (moving() && !painter_->finished()) {
            panel.text("Stop them, and the picture sharpens.");
        }
    }

    void describe_building(Panel& panel) const {
        const int count = trial_->job.world.count;
        const double on_cpu = trial_->job.cpu_built->milliseconds();
        if (moving()) {
            panel.text(fmt::format("{} spheres: {} ms a frame to build", count,
                                   format_figure(painter_->build_milliseconds())));
        } else if (on_cpu > 0) {
            panel.text(
                fmt::format("{} spheres: the CPU built for {} ms", count, format_figure(on_cpu)));
        } else {
            panel.text(fmt::format("{} spheres", count));
        }
    }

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
    void show(const Scene& scene, const Ring& ring, bool in_motion, const std::string& variant) {
        auto next = std::make_unique<LitTrial>(scene, shot_, ring);
        if (live_ && in_motion) {
            next->move_to(0);
        } else {
            next->expect_one_picture();
        }
        painter_ = std::make_unique<Painter>(*next, Selection(next->entries(), variant));
        trial_ = std::move(next);
        count_ = trial_->job.world.count;
        motion_wanted_ = in_motion;
        seconds_ = 0;
        slow_rung_ = tolerated_rung_ = "";
        restart();
    }

    Shot shot_;
    Orbit first_orbit_;
    std::uint64_t seed_;
    bool live_;
    bool files_move_;
    bool motion_wanted_ = false;
    double seconds_ = 0;  // of motion so far
    double advanced_at_ = wall_seconds();
    double frame_seconds_ = 0;
    double slow_seconds_ = 0;     // spent on slow frames in a row
    std::string slow_rung_;       // for which the spheres stop
    std::string tolerated_rung_;  // as slow, but the user has asked to go on
    bool drawn_ = false;          // this frame has had its share of rays
    int count_ = 0;
    std::unique_ptr<LitTrial> trial_;
    std::unique_ptr<Painter> painter_;
};

}  // namespace

std::unique_ptr<Demo> make_demo(const Request& request, bool live) {
    return std::make_unique<OrbitDemo>(request, live);
}

}  // namespace raytrace::lit
