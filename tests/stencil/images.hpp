#pragma once

#include "chapters/05_stencil/settings.hpp"
#include "tests/support/ladder.hpp"

inline constexpr stencil::Border all_borders[] = {stencil::Border::clamp, stencil::Border::zero,
                                                  stencil::Border::wrap, stencil::Border::mirror};

// More rows than a grid has, even if a block took only one.
inline constexpr int tall_rows = 65539;

// Noise around mid-grey with rare outliers. Under uniform noise a large mask would find 0 and 255
// everywhere, and a wrong window would give the right answer.
inline stencil::GreyImage noisy_image(warpbook::Extent size) {
    warpbook::Random random(size.area());
    stencil::GreyImage image{size, std::vector<stencil::Pixel>(size.area())};
    for (stencil::Pixel& pixel : image.pixels) {
        const int reach = 127 >> (random.integer(0, 99) == 0 ? 0 : random.integer(1, 3));
        pixel = 128 + random.integer(-reach, reach);
    }
    return image;
}

inline stencil::GreyImage drawn(warpbook::Extent size,
                                const std::function<double(int, int)>& pixel) {
    stencil::GreyImage image{size, {}};
    for (int i = 0; i < size.width * size.height; ++i) {
        image.pixels.push_back(std::lround(pixel(i % size.width, i / size.width)));
    }
    return image;
}

// What a rung, or the best one, makes of a trial whose result is grey.
inline stencil::GreyImage result_of(warpbook::Trial& trial, const std::string& rung = "") {
    trial.reset();
    warpbook::Selection(trial.entries(), rung).run_and_wait();
    const warpbook::DeviceImage image = trial.result();
    return stencil::download(
        {static_cast<const stencil::Pixel*>(image.pixels), image.size, image.pitch});
}

// The rung that the user gets. Throws InputError if the named one declines.
inline std::string chosen_rung(warpbook::Trial& trial, const std::string& rung = "") {
    return warpbook::Selection(trial.entries(), rung).current().name;
}
