// What `./course exercise show` gives the answers of this chapter: the sample picture as a matrix.

#include "common/exercise/scene.hpp"
#include "common/io/sample_picture.hpp"

namespace warpbook::exercise {
namespace {

using Bytes = std::vector<std::uint8_t>;
using Floats = std::vector<float>;

// Each element is `floats` adjacent floats: the grey, and then its negative.
template <int floats>
Call turn_over(const Bytes& /*last*/) {
    constexpr int side = 250;
    Floats in;
    for (const std::uint8_t grey : sample_picture({side, side}, 1).pixels) {
        for (int part = 0; part < floats; ++part) in.push_back(part == 0 ? grey : -grey);
    }
    return Call()
        .input("in", in)
        .output("out", in, {side, side, floats})
        .value("width", side)
        .value("height", side);
}

// b has ones along the diagonal that rises to the right, so the product is a's mirror image.
Call mirror(const Bytes& /*last*/) {
    constexpr Extent size{125, 100};
    const Bytes greys = sample_picture(size, 1).pixels;
    const Floats a(greys.begin(), greys.end());
    Floats b(size.width * size.width);
    for (int k = 0; k < size.width; ++k) b[k * size.width + size.width - 1 - k] = 1;
    return Call()
        .input("a", a)
        .input("b", b)
        .output("c", a, {size.width, size.height})
        .value("width", size.width)
        .value("height", size.height)
        .value("depth", size.width);
}

Call brightness_of_rows(const Bytes& /*last*/) {
    constexpr Extent size{200, 150};
    const Bytes greys = sample_picture(size, 1).pixels;
    std::vector<unsigned> sums(size.height);
    for (std::size_t i = 0; i < greys.size(); ++i) sums[i / size.width] += greys[i];
    return Call()
        .input("values", std::vector<unsigned>(greys.begin(), greys.end()))
        .output("sums", sums, {size.height})
        .value("width", size.width)
        .value("height", size.height);
}

const AddScene transpose("transpose", {turn_over<1>, Scene::Beside::input});
const AddScene transpose_complex("transpose-complex", {turn_over<2>, Scene::Beside::input});
const AddScene matmul("matmul", {mirror, Scene::Beside::input});
const AddScene row_sums("row-sums", {brightness_of_rows, Scene::Beside::expected});

}  // namespace
}  // namespace warpbook::exercise
