#include "chapters/05_stencil/morphology/choice.hpp"

namespace stencil::morphology {

Choice choice_for(const Job& job, int multiprocessors) {
    const Extent mask = job.first().mask_size;
    const auto places = static_cast<double>(job.steps.front().offsets.size());
    // In turns that the card would need if each pixel had a thread, and 1,024 ran on a
    // multiprocessor.
    const double turns =
        static_cast<double>(job.first().in.size.area()) / (1024.0 * multiprocessors);

    // At 7x7 `separable` needs so many registers that `van-herk` has caught up.
    if (job.is_rectangle && (mask == Extent{3, 3} || mask == Extent{5, 5})) {
        return Choice::separable;
    }
    // While the card is not full, the time is that of one thread, and one pixel is the least to do.
    if (mask.area() <= 25 && turns * static_cast<double>(mask.area()) <= 8 && turns <= 2) {
        return Choice::halo;
    }
    // A tile costs in proportion to the mask's sides, however few of its places are set. `offsets`
    // has no slow path at the edges, and `hoisted` is faster away from them.
    const int sides = mask.width + mask.height;
    if (turns <= 8 && 2.5 * places * (1 + turns) < sides) {
        return Choice::offsets;
    }
    if (turns > 8 && 32 * places < sides) {
        return Choice::hoisted;
    }
    // A low rectangle has few runs, and `packed` cuts a small image into more blocks than
    // `van-herk`.
    return turns <= 8 && mask.height <= 7 ? Choice::packed : Choice::highest;
}

}  // namespace stencil::morphology
