#include "chapters/01_raytrace/lit/painter.hpp"

#include <algorithm>

#include "common/io/progress.hpp"

namespace raytrace::lit {
namespace {

constexpr int coarsest = 32;

}  // namespace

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
    while (frame_.coarseness < coarsest &&
           (sample_milliseconds_ == 0 ||
            sample_milliseconds_ > 0.8 * milliseconds * frame_.coarseness * frame_.coarseness)) {
        frame_.coarseness *= 2;
    }
    preview_wanted_ = false;
}

// A finer picture must fit with time to spare, or the squares would flicker between two sizes.
void Painter::choose_moving_coarseness(double milliseconds) {
    const auto fitting = [&](double time) {
        return std::clamp<int>(std::ceil(std::sqrt(sample_milliseconds_ / time)), 1, coarsest);
    };
    moving_coarseness_ =
        sample_milliseconds_ == 0
            ? coarsest
            : std::clamp(moving_coarseness_, fitting(milliseconds), fitting(0.7 * milliseconds));
    frame_.coarseness = moving_coarseness_;
}

// Notices a new rung, and has it build apart from drawing, whose speed we must learn.
void Painter::get_ready() {
    if (rung_ != selection_.current().name) {
        rung_ = selection_.current().name;
        tiles_a_millisecond_ = 0;
        sample_milliseconds_ = 0;
        built_ = false;
        restart(true);
    }
    if (!built_ || trial_.job.moved) {
        build_milliseconds_ = launch(0);
        built_ = true;
        trial_.job.moved = false;
    }
}

double Painter::launch(int tiles) {
    frame_.tiles = tiles;
    frame_.camera = trial_.stage.camera(trial_.shot.orbit, frame_.sample);
    stopwatch_.start();
    selection_.run_and_wait();
    return std::max(stopwatch_.stop(), 1e-3f);
}

// Draws the next tiles, and returns the milliseconds that it took.
double Painter::draw(int tiles) {
    const double taken = launch(tiles);
    pass_milliseconds_ += taken;
    tiles_a_millisecond_ = tiles / taken;
    frame_.first_tile += tiles;
    if (frame_.first_tile == frame_.all_tiles()) {
        next_pass();
    }
    return taken;
}

void Painter::paint(double milliseconds, double least_tiles) {
    get_ready();
    if (preview_wanted_) {
        choose_preview(milliseconds);
    }
    // A GPU takes as long over one tile as over enough to fill it.
    const int fewest_tiles = on_simulator ? 2 : 4 * device().multiprocessors;
    for (double spent = 0; spent < milliseconds && !finished();) {
        // Sky is far cheaper than spheres, so the last launch's speed is trusted only so far.
        const double fitting = std::max(tiles_a_millisecond_ * milliseconds / 4, least_tiles);
        spent += draw(static_cast<int>(std::min<double>(std::max<double>(fitting, fewest_tiles),
                                                        frame_.all_tiles() - frame_.first_tile)));
    }
}

void Painter::paint_afresh(double milliseconds) {
    get_ready();
    restart(false);
    // After a slow build the frame is late anyway, and hurrying would only spoil the picture.
    double left = std::max(milliseconds - build_milliseconds_,
                           std::max(milliseconds, build_milliseconds_) / 2);
    const bool speed_known = sample_milliseconds_ > 0;
    choose_moving_coarseness(left);
    do {
        left -= draw(frame_.all_tiles());
    } while (!finished() && samples_done() > 0 && sample_milliseconds_ < left);
    if (!speed_known) {
        paint(left);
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
