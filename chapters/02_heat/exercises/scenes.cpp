// What `./course exercise show` gives the answers of this chapter: a cold plate with hot blocks.

#include <cstring>

#include "common/exercise/scene.hpp"

namespace warpbook::exercise {
namespace {

using Bytes = std::vector<std::uint8_t>;
using Cells = std::vector<float>;

// Heat moves only a cell a step, so the plate is small.
constexpr Extent size{85, 60};
constexpr float rate = 0.24f;

// The cells, with the blocks at their own temperatures.
Cells with_blocks(Cells cells) {
    const auto heat = [&](int left, int top, int width, int height, float temperature) {
        for (int y = top; y < top + height; ++y) {
            for (int x = left; x < left + width; ++x) cells[y * size.width + x] = temperature;
        }
    };
    heat(14, 12, 13, 13, 1);
    heat(52, 9, 4, 28, 0.85f);
    heat(20, 44, 24, 3, 0.7f);
    heat(73, 48, 12, 12, 1);
    return cells;
}

Cells plate_after(const Bytes& last) {
    Cells cells(size.area());
    if (!last.empty()) std::memcpy(cells.data(), last.data(), last.size());
    return cells;
}

Call one_step(const Bytes& last) {
    return Call()
        .output("next", with_blocks(Cells(size.area())), {size.width, size.height})
        .input("current", with_blocks(plate_after(last)))
        .value("width", size.width)
        .value("height", size.height)
        .value("rate", rate);
}

Call several_steps(const Bytes& last) {
    const Cells sources = with_blocks(Cells(size.area()));
    return Call()
        .updated("plate", plate_after(last), sources, {size.width, size.height})
        .scratch<float>("spare", size.area())
        .input("sources", sources)
        .value("width", size.width)
        .value("height", size.height)
        .value("rate", rate)
        .value("steps", 3);
}

const AddScene one("heat-step", {.make = one_step, .is_animated = true});
const AddScene several("heat-steps", {.make = several_steps, .is_animated = true});

}  // namespace
}  // namespace warpbook::exercise
