#pragma once

#include <memory>
#include <string>
#include <vector>

#include "chapters/05_stencil/device_picture.hpp"
#include "chapters/05_stencil/mask.hpp"
#include "common/display/save_image.hpp"
#include "common/ladder/trial.hpp"

namespace stencil {

// What to do to an image.
struct Settings {
    std::string op = "erode";
    Mask mask = parse_mask("3x3");
    Border border = Border::clamp;
    double scale = 4;  // for zoom
};

// One operation on one image, ready to run, check, time, show or save.
class Computation : public warpbook::Trial {
public:
    // The image as it came, on the device.
    [[nodiscard]] virtual const DevicePicture& input() const = 0;

    // A picture of the result, once a rung has run: grey8 or rgba8.
    virtual warpbook::DeviceImage result() = 0;

    // For --output: .png, .npy or .csv.
    virtual void save(const std::string& path, const std::string& extension) {
        save_image(result(), path, extension);
    }
};

// Operations that share their ladders and a folder: morphology, filter or bicubic.
struct Family {
    std::vector<std::string> ops;
    std::vector<warpbook::Entry> (*rungs)(const std::string& op);

    // Throws InputError if the operation cannot use the mask or the scale.
    std::unique_ptr<Computation> (*prepare)(GreyImage image, const Settings& settings);

    // What --bench measures on a GPU for this operation; may be empty.
    std::vector<warpbook::Case> (*standard_cases)(const std::string& op, std::uint64_t seed);
};

Family morphology_family();
Family filter_family();
Family bicubic_family();

std::vector<std::string> all_ops();
const Family& family_of(const std::string& op);

}  // namespace stencil
