// What `./course exercise show` gives the answers of this chapter to count: the sample picture.

#include "common/exercise/scene.hpp"
#include "common/io/sample_picture.hpp"

namespace warpbook::exercise {
namespace {

using Bytes = std::vector<std::uint8_t>;

template <class Pixel>
Call of_picture(const Bytes& /*last*/) {
    constexpr Extent size{333, 251};
    const Bytes greys = sample_picture(size, 1).pixels;
    std::vector<unsigned> bins(256);
    for (const std::uint8_t grey : greys) ++bins[grey];
    return Call()
        .output("bins", bins, {256})
        .input("pixels", std::vector<Pixel>(greys.begin(), greys.end()))
        .value("width", size.width)
        .value("height", size.height);
}

const AddScene bytes("histogram", {of_picture<std::uint8_t>, Scene::Beside::expected});
const AddScene floats("histogram-floats", {of_picture<float>, Scene::Beside::expected});

}  // namespace
}  // namespace warpbook::exercise
