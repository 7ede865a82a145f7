#pragma once

#include "chapters/02_heat/plate.hpp"
#include "chapters/02_heat/spin/job.hpp"
#include "common/ladder/problem.hpp"

// Here the plate is as it starts, with its sources pinned. No heat flows.

namespace heat::spin {

// The plate turns clockwise by `degrees` while the shutter is open, in `samples` equal steps.
struct Shutter {
    float degrees = 30;
    int samples = 32;
};

Exposure exposure_for(Shutter shutter);

// The plate's temperatures, laid out as Job::plate is.
int pitch_for(Extent size);
std::vector<float> padded_cells(const Plate& plate);

// The picture, computed on the CPU.
std::vector<float> reference(const Plate& plate, Shutter shutter);

std::unique_ptr<Trial> make_trial(Plate plate, Shutter shutter);

Problem problem();

}  // namespace heat::spin
