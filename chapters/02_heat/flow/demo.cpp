#include <fmt/core.h>

#include <algorithm>

#include "chapters/02_heat/flow/device_plate.hpp"
#include "common/base/text.hpp"
#include "common/ladder/timing.hpp"

namespace heat::flow {
namespace {

struct DemoSettings {
    std::function<Plate()> make_plate = {};  // called again on every reset, so that no copy is kept
    Physics physics;
    int steps = default_steps;  // a frame
    bool allow_unstable = false;
    std::string variant;
    int frames_for_a_still = 1;
};

class HeatDemo : public Demo {
public:
    explicit HeatDemo(DemoSettings settings) : settings_(std::move(settings)) {
        load(settings_.make_plate());
        selection_.select(settings_.variant);
        brush_radius_ = std::clamp(plate_->job.size.width / 64, 1, 100);
    }

    Selection* selection() override { return &selection_; }
    DeviceImage image() override { return plate_->image(); }
    [[nodiscard]] int frames_for_a_still() const override { return settings_.frames_for_a_still; }
    void reset() override { load(settings_.make_plate()); }

    void compute() override {
        plate_->job.physics = settings_.physics;
        plate_->job.steps = settings_.steps;
        selection_.run();
        steps_taken_ += settings_.steps;
    }

    void controls(Panel& panel) override {
        Physics& physics = settings_.physics;
        panel.text(fmt::format("{} cells, step {}", to_string(plate_->job.size), steps_taken_));
        panel.slider("steps a frame", settings_.steps, 1, 1000, Panel::Scale::logarithmic);
        panel.slider("rate k", physics.rate, 0,
                     settings_.allow_unstable ? 0.3f : highest_stable_rate);
        if (panel.checkbox("allow an unstable rate", settings_.allow_unstable)) {
            physics.rate = std::min(physics.rate, highest_stable_rate);
        }
        if (physics.rate > highest_stable_rate) {
            panel.warning("Above 0.25 each step overshoots more than the last. R starts again.");
        }
        panel.slider("retain R", physics.retain, 0.995f, 1);
        panel.slider("brush radius", brush_radius_, 1, 100, Panel::Scale::logarithmic);
        panel.slider("brush heat", brush_heat_, 0.01f, 1);
        panel.text("The left button paints sources, the right one erases them.");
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
        settings_.make_plate = [path] { return read_plate(path, ""); };
    }

private:
    void load(Plate plate) {
        selection_.release();
        plate_.reset();  // first, so that the card never holds two plates
        plate_ =
            std::make_unique<DevicePlate>(std::move(plate), settings_.physics, settings_.steps);
        selection_.switch_to(entries_for(plate_->job));
        steps_taken_ = 0;
    }

    DemoSettings settings_;
    std::unique_ptr<DevicePlate> plate_;
    Selection selection_;
    long long steps_taken_ = 0;
    int brush_radius_ = 1;
    float brush_heat_ = 1;
};

// The largest square plate, up to the default size, that keeps a window lively on this machine.
Extent lively_size(const DemoSettings& settings) {
    if (!on_simulator) {
        return default_size;
    }
    // Twenty frames a second leave 50 ms for each, and drawing it without a GPU needs half of that.
    constexpr double budget_ms = 22;
    constexpr int probe_side = 256;
    constexpr int probe_steps = 24;
    DevicePlate probe(default_plate({probe_side, probe_side}, 1), {}, probe_steps);
    const Selection selection(entries_for(probe.job), settings.variant);
    const double probe_ms = time_on_device([&] { selection.run(); }).median_ms;
    const double frame_ms = probe_ms * std::max(settings.steps, 1) / probe_steps;

    const double fitting = probe_side * std::sqrt(budget_ms / frame_ms);
    const int side =
        static_cast<int>(std::clamp<double>(fitting, 64, default_size.width)) / 32 * 32;
    return {side, side};
}

}  // namespace

std::unique_ptr<Demo> make_demo(const Request& request, bool live) {
    DemoSettings settings{.physics = physics_for(request),
                          .steps = request.get(steps_option, default_steps),
                          .allow_unstable = request.get(unstable_option),
                          .variant = request.variant};
    const bool free_to_choose = !request.size && !from_files(request);
    if (free_to_choose && !request.has(steps_option)) {
        settings.frames_for_a_still = 20;  // after one the heat has hardly left its sources
        if (live && on_simulator) {
            // A plate small enough for 90 steps a frame on a CPU would settle within a second.
            settings.steps = 12;
        }
    }
    const Extent size = live && free_to_choose ? lively_size(settings) : default_size;
    settings.make_plate = [request, size] { return plate_for(request, size); };
    return std::make_unique<HeatDemo>(std::move(settings));
}

}  // namespace heat::flow
