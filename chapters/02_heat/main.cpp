// Chapter 2's ladders. heat.cu is the place to start, and README.md is the lesson.

#include "chapters/02_heat/flow/problem.hpp"
#include "chapters/02_heat/spin/problem.hpp"
#include "common/ladder/chapter.hpp"

int main(int argc, char** argv) {
    return warpbook::run_chapter(
        {.name = "heat",
         .summary = "Chapter 2, texture memory: heat spreads over a plate.",
         .problems = {heat::flow::problem(), heat::spin::problem()}},
        argc, argv);
}
