#include <fmt/core.h>

#include <algorithm>

#include "chapters/02_heat/flow/device_plate.hpp"
#include "common/base/text.hpp"
#include "common/ladder/timing.hpp"

namespace heat::flow {
namespace {

// The largest square plate, up to the default size, that keeps a window lively on this machine.
Extent lively_size(const std::string& variant, int steps) {
    if (!on_simulator) {
        return default_size;
    }
    // Twenty frames a second leave 50 ms for each, and drawing it without a GPU needs half of that.
    constexpr double budget_ms = 22;
    constexpr int probe_side = 256;
    constexpr int probe_steps = 24;
    DevicePlate probe(default_plate({probe_side, probe_side}, 1), {}, probe_steps);
    const Selection selection(entries_for(probe.job), variant);
    const double probe_ms = time_on_device([&] { selection.run(); }).median_ms;
    const double frame_ms = probe_ms * std::max(steps, 1) / probe_steps;

    const double fitting = probe_side * std::sqrt(budget_ms / frame_ms);
    const int side =
        static_cast<int>(std::clamp<double>(fitting, 64, default_size.width)) / 32 * 32;
    return {side, side};
}

class HeatDemo : public Demo {
public:
    HeatDemo(const Request& request, bool live)
        : physics_(physics_for(request)),
          steps_(request.get(steps_option, default_steps)),
          allow_unstable_(request.get(unstable_option)) {
        const bool free_to_choose = !request.size && !from_files(request);
        if (free_to_choose && !request.has(steps_option)) {
            frames_for_a_still_ = 20;  // after one the heat has hardly left its sources
            // A plate small enough for 90 steps a frame on a CPU would settle within a second.
            if (live && on_simulator) steps_ = 12;
        }
        const Extent size =
            live && free_to_choose ? lively_size(request.variant, steps_) : default_size;
        make_plate_ = [request, size] { return plate_for(request, size); };
        load(make_plate_());
        selection_.select(request.variant);
        brush_radius_ = std::clamp(plate_->job.size.width / 64, 1, 100);
    }

    Selection* selection() override { return &selection_; }
    DeviceImage image() override { return plate_->image(); }
    [[nodiscard]] int frames_for_a_still() const override { return frames_for_a_still_; }
    void reset() override { load(make_plate_()); }

    void compute() override {
        plate_->job.physics = physics_;
        if (plate_->job.steps != steps_) {
            plate_->job.steps = steps_;
            selection_.switch_to(entries_for(plate_->job));  // the best rung depends on the steps
        }
        selection_.run();
        steps_taken_ += steps_;
    }

    void controls(Panel& panel) override {
        panel.text(fmt::format("{} cells, step {}", to_string(plate_->job.size), steps_taken_));
        panel.slider("steps a frame", steps_, 1, 1000, Panel::Scale::logarithmic);
        panel.slider("rate k", physics_.rate, 0, allow_unstable_ ? 0.3f : highest_stable_rate);
        if (panel.checkbox("allow an unstable rate", allow_unstable_)) {
            physics_.rate = std::min(physics_.rate, highest_stable_rate);
        }
        if (physics_.rate > highest_stable_rate) {
            panel.warning("Above 0.25 each step overshoots more than the last. R starts again.");
        }
        panel.slider("retain R", physics_.retain, 0.995f, 1);
        panel.slider("brush radius", brush_radius_, 1, 100, Panel::Scale::logarithmic);
        panel.slider("brush heat", brush_heat_, 0.01f, 1);
        panel.text("Left button: paint sources. Right: erase.");
    }

    void point(const Pointer& pointer) override {
        if (pointer.left || pointer.right) {
            const DeviceImage scale = image();
            const float heat = scale.low + brush_heat_ * (scale.high - scale.low);
            plate_->paint({pointer.previous_x, pointer.previous_y}, {pointer.x, pointer.y},
                          brush_radius_, pointer.left ? heat : 0);
        }
    }

    void open(const std::string& path) override {
        load(read_plate(path, ""));
        make_plate_ = [path] { return read_plate(path, ""); };
    }

private:
    void load(Plate plate) {
        selection_.release();
        plate_.reset();  // first, so that the card never holds two plates
        plate_ = std::make_unique<DevicePlate>(std::move(plate), physics_, steps_);
        selection_.switch_to(entries_for(plate_->job));
        steps_taken_ = 0;
    }

    Physics physics_;
    int steps_;  // a frame
    bool allow_unstable_;
    int frames_for_a_still_ = 1;
    std::function<Plate()> make_plate_;  // called again on every reset, so that no copy is kept
    std::unique_ptr<DevicePlate> plate_;
    Selection selection_;
    long long steps_taken_ = 0;
    int brush_radius_ = 1;
    float brush_heat_ = 1;
};

}  // namespace

std::unique_ptr<Demo> make_demo(const Request& request, bool live) {
    return std::make_unique<HeatDemo>(request, live);
}

}  // namespace heat::flow
