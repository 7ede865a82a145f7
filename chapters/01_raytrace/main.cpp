// Chapter 1's ladders. raytrace.cu is the place to start, and README.md is the lesson.

#include "chapters/01_raytrace/flat/problem.hpp"
#include "chapters/01_raytrace/lit/problem.hpp"
#include "common/ladder/chapter.hpp"

int main(int argc, char** argv) {
    return warpbook::run_chapter(
        {.name = "raytrace",
         .summary = "Chapter 1, constant memory: a ray tracer for spheres, flat or lit.",
         .problems = {raytrace::flat::problem(), raytrace::lit::problem()},
         .chooser = "--mode MODE"},
        argc, argv);
}
