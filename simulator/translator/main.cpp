// The translator alone, which warpsim_target_sources runs. Every first build waits for this
// program, so it has none of the rest of `warpsim`.
//
//     warpsim-translate FILE.cu FILE.cpp DEPFILE [INCLUDE FOLDERS]

#include <cstdio>

#include "files.hpp"
#include "translate.hpp"

int main(int argc, char** argv) {
    using namespace warpsim;
    try {
        if (argc < 4) throw InputError("this program is for CMake; use `warpsim translate`");
        write_file(argv[3],
                   dependency_rule(argv[2], translate(argv[1], argv[2], {argv + 4, argv + argc})));
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
