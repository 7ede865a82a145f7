#include "chapters/05_stencil/settings.hpp"

#include <algorithm>

#include "common/base/text.hpp"
#include "common/io/sample_picture.hpp"

namespace stencil {

const Option<double> scale_option =
    parsed_option("--scale S", parse_double, "How much to enlarge (default 4)");

namespace {

const auto input_option =
    file_option("--input FILE", "An image or .npy (default: the built-in picture)")
        .excluding({"--size"}, "a file has its own size");
const auto mask_option = parsed_option(
    "--mask MASK", parse_mask, "WxH, cross:N, disk:N, or a text file of numbers (default 3x3)");
const auto border_option =
    choice_option("--border NAME", {std::begin(border_names), std::end(border_names)},
                  "What lies beyond the edge (default: the first)");

// No command line sets this. It is how the window hands over the picture that it has open, which
// may have come from a pipe, and so cannot be read again whenever a slider moves.
const Option<GreyImage> open_picture{{"open picture", "", nullptr}};

// For the sweep. `gauss` takes only rectangles.
Typed any_input(const std::string& op, Dice& dice) {
    Typed input{{"--border", dice.one_of({std::begin(border_names), std::end(border_names)})}};
    double work = 150;  // for a pixel, roughly, in places of a mask
    if (op == "zoom") {
        const int scale = dice.amount(1, 8);
        input["--scale"] = std::to_string(scale) + dice.one_of({"", ".5"});
        work = 2000.0 * scale * scale;
    } else if (op == "gradient" || op == "coefficients") {
        work = 3000;
    } else if (Settings{op}.uses_mask()) {
        const Extent sides{dice.amount(2, max_mask_side) | 1, dice.amount(2, max_mask_side) | 1};
        const std::string side = std::to_string(sides.width);
        const std::string rectangle = dice.one_of({side + "x" + side, to_string(sides)});
        input["--mask"] =
            op == "gauss" ? rectangle
                          : dice.one_of({rectangle, rectangle, "disk:" + side, "cross:" + side});
        work += parse_mask(input["--mask"]).size.area();
    }
    input["--size"] = dice.size(1e10 / work);
    return input;
}

}  // namespace

GreyImage picture_for(const Request& request) {
    if (request.has(open_picture)) {
        return request.get(open_picture);
    }
    return request.has(input_option)
               ? read_grey_image(request.get(input_option))
               : sample_picture(request.size.value_or(default_size), request.seed);
}

Settings settings_for(const std::string& op, const Request& request) {
    const Settings usual;
    const auto* border = std::find(std::begin(border_names), std::end(border_names),
                                   request.get(border_option, name_of(usual.border)));
    return {op, request.get(mask_option, usual.mask), static_cast<Border>(border - border_names),
            request.get(scale_option, usual.scale)};
}

Request request_for(const GreyImage& picture, const Settings& settings) {
    Request request;
    request.set(open_picture, picture);
    request.set(mask_option, settings.mask);
    request.set(border_option, name_of(settings.border));
    request.set(scale_option, settings.scale);
    return request;
}

Problem basic_problem(const std::string& op, TrialMaker make) {
    const auto trial = [op, make](const Request& request) {
        return make(picture_for(request), settings_for(op, request));
    };
    const auto check = [op](const Request& request) {
        if (!Settings{op}.uses_mask()) {
            request.note_unused({"--mask"}, "--op " + op + " has fixed weights of its own");
        }
    };
    return {.name = op,
            .options = {&input_option, &mask_option, &border_option},
            .rungs = {},
            .trial = trial,
            .small_input = {{"--size", "128x32"}},
            .any_input = [op](Dice& dice) { return any_input(op, dice); },
            .check = check};
}

Case sample_case(const std::string& suffix, Extent size, std::size_t bytes,
                 const Settings& settings, std::uint64_t seed, TrialMaker make) {
    return scalable_case(settings.op + "-" + suffix, bytes, [=](int divisor) {
        return make(sample_picture(divided(size, divisor), seed), settings);
    });
}

}  // namespace stencil
