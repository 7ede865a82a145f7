// Chapter 5's ladders. stencil.cu is the place to start, and README.md is the lesson.

#include "chapters/05_stencil/bicubic/problem.hpp"
#include "chapters/05_stencil/filter/problem.hpp"
#include "chapters/05_stencil/morphology/problem.hpp"
#include "chapters/05_stencil/settings.hpp"
#include "common/ladder/chapter.hpp"

int main(int argc, char** argv) {
    using namespace stencil;
    return warpbook::run_chapter(
        {.name = "stencil",
         .summary = "Chapter 5, stencils: morphology, filters and bicubic zoom on images.",
         .problems = in_one_window({morphology::problem("erode"), morphology::problem("dilate"),
                                    morphology::problem("open"), morphology::problem("close"),
                                    filter::problem("box"), filter::problem("gauss"),
                                    filter::problem("sobel"), filter::problem("convolve"),
                                    bicubic::problem("gradient"), bicubic::problem("coefficients"),
                                    bicubic::problem("zoom")}),
         .chooser = "--op NAME",
         .also_timed = "gauss"},
        argc, argv);
}
