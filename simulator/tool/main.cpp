#include <cstdio>

#include "outputs.hpp"
#include "run.hpp"
#include "translator/files.hpp"
#include "translator/translate.hpp"

int main(int argc, char** argv) {
    using namespace warpsim;
    try {
        const Options options = parse_options({argv + 1, argv + argc});
        if (options.command == "help") {
            std::fputs(usage, stdout);
            return 0;
        }
        require_nothing_lost(options);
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
