// Chapter 3's ladder. histogram.cu is the place to start, and README.md is the lesson.

#include "chapters/03_histogram/count/problem.hpp"
#include "common/ladder/chapter.hpp"

int main(int argc, char** argv) {
    return warpbook::run_chapter(
        {.name = "histogram",
         .summary = "Chapter 3, shared memory and atomics: how often each grey occurs in an image.",
         .problems = {histogram::count::problem()}},
        argc, argv);
}
