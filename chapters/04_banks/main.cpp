// Chapter 4's ladders. banks.cu is the place to start, and README.md is the lesson.

#include "chapters/04_banks/constant/problem.hpp"
#include "chapters/04_banks/magnitude/problem.hpp"
#include "chapters/04_banks/matmul/problem.hpp"
#include "chapters/04_banks/stride/problem.hpp"
#include "chapters/04_banks/transpose/problem.hpp"
#include "common/ladder/chapter.hpp"

int main(int argc, char** argv) {
    using namespace banks;
    return warpbook::run_chapter(
        {.name = "banks",
         .summary = "Chapter 4, bank conflicts: what they cost, and when shared memory pays.",
         .problems = {stride::problem(), constant::problem(), magnitude::problem(),
                      transpose::problem(), matmul::problem()}},
        argc, argv);
}
