// warpbook-try-problem MODULE [PROBLEM SIZE...] runs a problem where a crash does no harm. In the
// working folder, it leaves the module's problems in `names`, and in `size` the one that failed.

#include <cstdio>

#include "common/base/text.hpp"
#include "common/exercise/problem.hpp"
#include "common/io/output_file.hpp"
#include "tools/marker/problem_module.hpp"

using namespace warpbook;
using namespace warpbook::exercise;

int main(int argc, char** argv) {
    if (argc < 2) return 2;
    try {
        std::string names;
        for (const std::string& name : problems_in_module(argv[1])) names += name + "\n";
        write_text_file("names", names);
        for (int i = 3; i < argc; ++i) {
            write_text_file("size", argv[i]);
            Random random(i);
            find_problem(name_in_module(argv[1], argv[2]))(parse_extent(argv[i]), random);
        }
        std::remove("size");
        return 0;
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
