#pragma once

#include "chapters/04_banks/magnitude/job.hpp"
#include "common/io/image.hpp"
#include "common/ladder/problem.hpp"

namespace banks::magnitude {

using Grey = Image<std::uint8_t>;

struct View {
    float gain = 1;       // multiplies the image before its transform
    bool centre = false;  // frequency zero in the middle, not at (0, 0)
};

// The 2D discrete Fourier transform, unscaled, in place: by cuFFT on a GPU, and by KISS FFT on the
// simulator.
void fourier_transform(std::vector<float2>& values, Extent size);

std::vector<float2> spectrum_of(const Grey& image, View view = {});

// The picture, computed on the CPU.
std::vector<std::uint8_t> reference(const std::vector<float2>& spectrum);

// The trial's controls change the view.
std::unique_ptr<Trial> make_trial(Grey image,
                                  std::shared_ptr<View> view = std::make_shared<View>());

Problem problem();

}  // namespace banks::magnitude
