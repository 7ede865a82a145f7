#include "chapters/01_raytrace/lit/painter.hpp"

#include <algorithm>

#include "common/io/progress.hpp"

namespace raytrace::lit {

Painter::Painter(LitTrial& trial, Selection rung)
    : trial_(trial), selection_(std::move(rung)), rung_(selection_.current().name) {
    if (trial.shot.samples > 1) {
        sums_ = DeviceBuffer<float3>(trial.shot.size.area());
        frame_.sums = sums_.data();
    }
}

void Painter::restart(bool preview) {
    trial_.job.world.bounces = trial_.shot.bounces;
    frame_.sample = 0;
    frame_.coarseness = 1;
    frame_.first_tile = 0;
    pass_milliseconds_ = 0;
    preview_wanted_ = preview;
}

void Painter::choose_preview(double milliseconds) {
    constexpr int coarsest = 32;
    while (frame_.coarseness < coarsest &&
           (sample_milliseconds_ == 0 ||
            sample_milliseconds_ > 0.8 * milliseconds * frame_.coarseness * frame_.coarseness)) {
        frame_.coarseness *= 2;
    }
    preview_wanted_ = false;
}

void Painter::paint(double milliseconds, double least_tiles) {
    if (rung_ != selection_.current().name) {
        rung_ = selection_.current().name;
        tiles_a_millisecond_ = 0;
        sample_milliseconds_ = 0;
        restart(true);
    }
    if (preview_wanted_) {
        choose_preview(milliseconds);
    }
    // A GPU takes as long over one tile as over enough to fill it.
    const int fewest_tiles = on_simulator ? 2 : 4 * device().multiprocessors;
    for (double spent = 0; spent < milliseconds && !finished();) {
        // Sky is far cheaper than spheres, so the last launch's speed is trusted only so far.
        const double fitting = std::max(tiles_a_millisecond_ * milliseconds / 4, least_tiles);
        frame_.tiles = static_cast<int>(std::min<double>(std::max<double>(fitting, fewest_tiles),
                                                         frame_.all_tiles() - frame_.first_tile));
        frame_.camera = trial_.stage.camera(trial_.shot.orbit, frame_.sample);
        stopwatch_.start();
        selection_.run_and_wait();
        const double taken = std::max(stopwatch_.stop(), 1e-3f);

        spent += taken;
        pass_milliseconds_ += taken;
        tiles_a_millisecond_ = frame_.tiles / taken;
        frame_.first_tile += frame_.tiles;
        if (frame_.first_tile == frame_.all_tiles()) {
            next_pass();
        }
    }
}

void Painter::next_pass() {
    sample_milliseconds_ = pass_milliseconds_ * frame_.coarseness * frame_.coarseness;
    pass_milliseconds_ = 0;
    frame_.first_tile = 0;
    if (frame_.coarseness > 1) {
        frame_.coarseness /= 2;
    } else {
        ++frame_.sample;
    }
}

void Painter::finish() {
    const std::uint64_t tiles = frame_.all_tiles();
    Progress progress("raytrace", tiles * trial_.shot.samples);
    // Nobody waits for a frame here. A GPU draws this many tiles in a second or two even if every
    // ray tests every sphere, so most pictures take one launch a sample.
    const double least_tiles = on_simulator ? 0 : 4e9 / (trial_.job.world.count + 1.0);
    while (!finished()) {
        paint(200, least_tiles);
        progress.advance(tiles * frame_.sample + frame_.first_tile);
    }
}

}  // namespace raytrace::lit
