#pragma once

#include "chapters/05_stencil/filter/job.hpp"
#include "chapters/05_stencil/settings.hpp"

namespace stencil::filter {

// The answer, computed on the CPU in doubles, with `nudge` added to each pixel before rounding.
GreyImage reference(const GreyImage& image, const Weights& weights, Border border,
                    double nudge = 0);

// For a rival whose Gaussian has weights of its own: the first pixel of the job's output that no
// such blur could give, or "".
std::string unlike_a_gaussian(Job& job);

// For a rival that rounds in its own way: the first pixel that is more than 1 from ours, or "".
std::string more_than_rounding(Job& job);

std::unique_ptr<Trial> make_trial(GreyImage image, const Settings& settings);

// For "box", "gauss", "sobel" or "convolve".
Problem problem(const std::string& op);

}  // namespace stencil::filter
