// What `./course exercise show` gives the answers of this chapter to filter: the sample picture.

#include "common/exercise/scene.hpp"
#include "common/io/sample_picture.hpp"

namespace warpbook::exercise {
namespace {

using Bytes = std::vector<std::uint8_t>;

// Small, so that the window magnifies it and a filter of a few pixels can be seen.
constexpr Extent size{170, 150};

Call blur(const Bytes& /*last*/) {
    const Bytes image = sample_picture(size, 1).pixels;
    return Call()
        .input("image", image)
        .output("result", image, {size.width, size.height})
        .value("width", size.width)
        .value("height", size.height);
}

Call box_mean(const Bytes& last) {
    return blur(last).value("radius", 3);
}

Call erode(const Bytes& /*last*/) {
    const Bytes image = sample_picture(size, 1).pixels;
    const Bytes diamond = {0, 0, 1, 0, 0, 0, 1, 1, 1, 0, 1, 1, 1,
                           1, 1, 0, 1, 1, 1, 0, 0, 0, 1, 0, 0};
    return Call()
        .input("image", image)
        .input("mask", diamond)
        .output("result", image, {size.width, size.height})
        .value("width", size.width)
        .value("height", size.height);
}

// Each of the sixteen coefficients makes a picture: the first is the image, and the rest its edges.
Call coefficients(const Bytes& /*last*/) {
    constexpr Extent small{125, 90};
    return Call()
        .input("image", sample_picture(small, 1).pixels)
        .output("table", std::vector<float>(16 * small.area()), {small.width, small.height, 16})
        .value("width", small.width)
        .value("height", small.height);
}

const AddScene blurred("blur", {blur, Scene::Beside::input});
const AddScene averaged("box-mean", {box_mean, Scene::Beside::input});
const AddScene eroded("erode", {erode, Scene::Beside::input});
const AddScene bicubic("bicubic", {coefficients});

}  // namespace
}  // namespace warpbook::exercise
