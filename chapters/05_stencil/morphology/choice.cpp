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
    const bool brief = mask.area() <= (mask.height == 1 ? 63 : 25);
    if (brief && turns * static_cast<double>(mask.area()) <= 8 && turns <= 2) {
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
    // For a wide rectangle `van-herk` needs two launches. If it is also low it has few runs, and on
    // a small image `packed` is done sooner. The limit is where their times crossed on an H100.
    const bool few_runs = (mask.height + 3) * (mask.width + 40) <= 3400 - 190 * turns;
    return is_large({mask.width, 1}) && few_runs ? Choice::packed : Choice::highest;
}

}  // namespace stencil::morphology
