#pragma once

#include "chapters/01_raytrace/lit/problem.hpp"
#include "common/cuda/stopwatch.hpp"

namespace raytrace::lit {

// Draws a picture a little at a time: coarse previews, then one sample a pixel after another. It
// learns how fast the rung is here, and sizes each launch to fit the time that it is given.
class Painter {
public:
    // The trial must outlive the painter, and the rung must be one of its entries.
    Painter(LitTrial& trial, Selection rung);

    // Starts again from the trial's shot, with a preview coarse enough for one paint(), or none.
    void restart(bool preview);

    // Works for about this long, or until the picture is finished. A launch draws `least_tiles`
    // or more, if so many are left.
    void paint(double milliseconds, double least_tiles = 0);

    // For a scene in motion: builds, and draws a new picture in about this long. It covers every
    // pixel, however coarsely, since one that was left would show the balls where they were before.
    void paint_afresh(double milliseconds);

    // Works to the end, and shows its progress on stderr.
    void finish();

    [[nodiscard]] int samples_done() const { return frame_.sample; }
    [[nodiscard]] bool finished() const { return samples_done() == trial_.shot.samples; }

    // How long the last whole pass took, scaled to one sample of every pixel; 0 if there was none.
    [[nodiscard]] double sample_milliseconds() const { return sample_milliseconds_; }

    // How long the rung took to build after the latest move.
    [[nodiscard]] double build_milliseconds() const { return build_milliseconds_; }

    Selection& selection() { return selection_; }

private:
    void choose_preview(double milliseconds);
    void choose_moving_coarseness(double milliseconds);
    void get_ready();
    double launch(int tiles);
    double draw(int tiles);
    void next_pass();

    LitTrial& trial_;
    Frame& frame_ = trial_.job.frame;
    DeviceBuffer<float3> sums_;
    Selection selection_;
    Stopwatch stopwatch_;
    std::string rung_;  // the one whose speed we know
    bool built_ = false;
    int moving_coarseness_ = 1;
    double build_milliseconds_ = 0;
    bool preview_wanted_ = false;
    double tiles_a_millisecond_ = 0;
    double pass_milliseconds_ = 0;
    double sample_milliseconds_ = 0;
};

}  // namespace raytrace::lit
