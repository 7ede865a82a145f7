#pragma once

#include "chapters/03_histogram/count/job.hpp"

namespace histogram::count {

// Spreads the greys so that about as many pixels lie in each part of the range, given a job whose
// bins are filled. `levels` gets the new grey for each of the 256 old ones, and `result` the image.
// The darkest grey becomes 0 and the brightest 255; an image of one grey stays as it is.
void equalise(Byte* result, Byte* levels, const Job& job);

// A rectangle of a colour picture on the device.
struct Frame {
    uchar4* corner = nullptr;
    int pitch = 0;
    Extent size;
};

// Scales the job's image to fill the frame.
void show_in_frame(Frame frame, const Job& job);

}  // namespace histogram::count
