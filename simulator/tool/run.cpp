#include "run.hpp"

#include <algorithm>
#include <cstdlib>

#include "compile.hpp"
#include "link.hpp"
#include "outputs.hpp"
#include "trace/settings.hpp"
#include "translator/files.hpp"

namespace warpsim {
namespace {

// The traced program reads its options from the environment. It would refuse bad ones itself, but
// only after the wait for the compiler.
void prepare_trace(const Options& options) {
    if (std::ranges::none_of(options.files, [&](const std::string& file) {
            return language_of(file, options) == Language::cuda;
        })) {
        throw InputError("warpsim: only .cu files are traced, and none is named");
    }
    setenv("WARPSIM_TRACE_JSON", options.json.c_str(), 1);
    setenv("WARPSIM_TRACE_HTML", options.html.c_str(), 1);
    setenv("WARPSIM_TRACE_SAMPLE", options.sample.c_str(), 1);
    setenv("WARPSIM_TRACE_LIMIT", options.limit.c_str(), 1);
    try {
        trace::Settings::from_environment();
    } catch (const std::runtime_error& error) {
        throw InputError(std::string("warpsim: ") + error.what());
    }
}

}  // namespace

void instrument(const Options& options) {
    pass_on_interruptions();
    CudaCompiler(require_clang(), options).compile_file(options.files[0], options.output);
}

int build_and_run(const Options& options) {
    pass_on_interruptions();
    if (options.traces) prepare_trace(options);
    const TemporaryFolder folder;
    const std::string program = folder.file("program");
    Compiler compiler(options);
    link_program(compiler.compile_all(), program, options);
    compiler.say_if_translated();
    if (options.keep.empty()) return execute(Command{program} + options.program_arguments);
    deliver(program, options.keep);
    return 0;
}

}  // namespace warpsim
