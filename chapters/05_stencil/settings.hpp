#pragma once

#include "chapters/05_stencil/device_picture.hpp"
#include "chapters/05_stencil/mask.hpp"
#include "common/ladder/problem.hpp"

// What all the operations share: each takes a picture and some settings, from the same options.

namespace stencil {

inline constexpr Extent default_size{1024, 768};

struct Settings {
    std::string op = "erode";
    Mask mask = parse_mask("3x3");
    Border border = Border::clamp;
    double scale = 4;           // for zoom
    int pixels_per_thread = 4;  // for the rungs of morphology that let --study vary it

    [[nodiscard]] bool uses_mask() const {
        return op != "sobel" && op != "gradient" && op != "coefficients" && op != "zoom";
    }
};

extern const Option<double> scale_option;

GreyImage picture_for(const Request& request);
Settings settings_for(const std::string& op, const Request& request);

// The other way round, for the window: a request from which those two give these.
Request request_for(const GreyImage& picture, const Settings& settings);

// A folder's make_trial. It throws InputError if the operation cannot use the mask or the scale.
using TrialMaker = std::unique_ptr<Trial> (*)(GreyImage, const Settings&);

// The parts of a Problem that are alike for every operation. Its folder adds the rest.
Problem basic_problem(const std::string& op, TrialMaker make);

// The case "OP-SUFFIX", on the built-in picture.
Case sample_case(const std::string& suffix, Extent size, std::size_t bytes,
                 const Settings& settings, std::uint64_t seed, TrialMaker make);

// Gives these problems one window, whose panel switches between them. It shows the image before and
// after, on either side of a divider.
std::vector<warpbook::Problem> in_one_window(const std::vector<warpbook::Problem>& problems);

}  // namespace stencil
