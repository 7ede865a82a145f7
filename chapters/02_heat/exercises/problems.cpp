// The inputs and the CPU reference of this chapter's exercises. The plate loses no heat: R is 1.

#include <algorithm>

#include "common/exercise/problem.hpp"

namespace warpbook::exercise {
namespace {

using Cells = std::vector<float>;

// Temperatures are at most 1. Another order of the sum, or a fused multiply-add, moves one by less
// than 1e-6 a step, and a stable step does not amplify that.
constexpr Tolerance rounding{.absolute = 1e-5};

Cells random_cells(Extent size, Random& random) {
    Cells cells(size.area());
    for (float& cell : cells) {
        cell = random.uniform(0, 1);
    }
    return cells;
}

Cells blended(const Cells& cells, Extent size, float rate) {
    const auto at = [&](int x, int y) {
        const std::size_t row = std::clamp(y, 0, size.height - 1);
        return cells[row * size.width + std::clamp(x, 0, size.width - 1)];
    };
    Cells next;
    next.reserve(cells.size());
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const float around = at(x, y - 1) + at(x, y + 1) + at(x - 1, y) + at(x + 1, y);
            next.push_back(at(x, y) + rate * (around - 4 * at(x, y)));
        }
    }
    return next;
}

// One step of a plate with no sources.
Call one_step(Extent size, Random& random) {
    const Cells current = random_cells(size, random);
    const float rate = random.uniform(0.1f, 0.25f);
    return Call()
        .output("next", blended(current, size, rate), {size.width, size.height}, rounding)
        .input("current", current)
        .value("width", size.width)
        .value("height", size.height)
        .value("rate", rate);
}

Call several_steps(Extent size, Random& random) {
    const Cells before = random_cells(size, random);
    Cells sources(size.area());
    for (float& source : sources) {
        source = random.integer(0, 9) == 0 ? random.uniform(0.1f, 1) : 0;
    }
    const float rate = random.uniform(0.1f, 0.25f);
    // Not left to chance: an answer that swaps grids must meet both an odd and an even number.
    const int steps = is_long_strip(size) ? 1 : 3 + size.height % 2;

    Cells plate = before;
    for (int step = 0; step < steps; ++step) {
        std::transform(sources.begin(), sources.end(), plate.begin(), plate.begin(),
                       [](float source, float cell) { return source != 0 ? source : cell; });
        plate = blended(plate, size, rate);
    }
    return Call()
        .updated("plate", before, plate, {size.width, size.height}, rounding)
        .scratch<float>("spare", size.area())
        .input("sources", sources)
        .value("width", size.width)
        .value("height", size.height)
        .value("rate", rate)
        .value("steps", steps);
}

const AddProblem one("heat-step", one_step);
const AddProblem several("heat-steps", several_steps);

}  // namespace
}  // namespace warpbook::exercise
