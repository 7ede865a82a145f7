#include <cstdio>

#include "dialect.hpp"
#include "nvcc.hpp"
#include "outputs.hpp"
#include "run.hpp"
#include "translator/files.hpp"
#include "translator/translate.hpp"

int main(int argc, char** argv) {
    using namespace warpsim;
    try {
        const Options options = parse_options({argv + 1, argv + argc});
        if (options.command == "help" || options.command == "version") {
            std::fputs(options.command == "help" ? usage : nvcc_version, stdout);
            return 0;
        }
        require_nothing_lost(options);
        hide_toolkit_in_environment();
        if (options.command == "nvcc") {
            return act_as_nvcc(options);
        }
        if (options.command == "instrument") {
            instrument(options);
            return 0;
        }
        if (options.command != "translate") {
            return build_and_run(options);
        }
        const auto inputs = translate(options.files[0], options.output, options.include_folders);
        if (!options.depfile.empty()) {
            write_file(options.depfile, dependency_rule(options.output, inputs));
        }
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
