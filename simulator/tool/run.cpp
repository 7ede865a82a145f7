#include "run.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "clang.hpp"
#include "dialect.hpp"
#include "installation.hpp"
#include "toolchain.hpp"
#include "trace/settings.hpp"
#include "translator/files.hpp"
#include "translator/translate.hpp"

namespace warpsim {
namespace {

// The host's compiler with the user's -I and -D.
Command compiler(const Options& options) {
    return Command{find_compiler(), options.command == "trace" ? "-O1" : "-O3"} +
           user_flags(options);
}

bool is_cuda(const std::string& file) {
    return file.ends_with(".cu");
}

void require_library(const std::string& path) {
    if (!is_file(path))
        throw InputError("warpsim: " + path + " is missing; build the target warpsim_trace");
}

Clang require_clang() {
    const std::optional<Clang> clang = find_clang();
    if (!clang) throw InputError(std::string("warpsim: cannot trace: that needs ") + clang_advice);
    return *clang;
}

// What to hand the C++ compiler for one of the user's files.
std::string prepare(const std::string& file, const std::string& stem, const Options& options) {
    std::string real = real_path(file);
    if (is_cuda(file)) {
        translate(file, stem + ".cpp", options.include_folders, options.files);
        return stem + ".cpp";
    }
    if (file.ends_with(".c")) {
        Command command = compiler(options);
        if (const std::string wrapper = wrapper_for_c(file, options.include_folders);
            !wrapper.empty()) {
            write_file(stem + ".cpp", wrapper);
            command.insert(command.end(), {"-std=gnu++20", "-fpermissive", "-w", "-isystem",
                                           find_runtime().headers, stem + ".cpp"});
        } else {
            command.insert(command.end(), {"-x", "c", real});
        }
        command.insert(command.end(), {"-D__WARPSIM__", "-c", "-o", stem + ".o"});
        compile({command});
        return stem + ".o";
    }
    if (!file.ends_with(".cpp") && !file.ends_with(".cc") && !file.ends_with(".cxx") &&
        !is_compiled(file)) {
        throw InputError("warpsim: " + file +
                         " is not a .cu, .cpp, .cc, .cxx or .c file, nor a .o or .a file; the "
                         "program's own arguments go after --");
    }
    return real;
}

// The traced program reads its options from the environment. It would refuse bad ones itself, but
// only after the wait for the compiler.
void prepare_trace(const Options& options, const Runtime& runtime) {
    require_library(runtime.trace_library);
    if (std::ranges::none_of(options.files, is_cuda)) {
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

// The user's files, as the C++ compiler is to have them. Objects from clang go first, because of
// several copies of an inline function the linker keeps the first, and a plain copy would launch a
// kernel that is not traced.
Command prepare_files(const Options& options, const std::optional<Clang>& clang,
                      const TemporaryFolder& folder) {
    Command from_clang;
    Command others;
    CudaCompiler cuda(clang.value_or(Clang()), options);
    for (size_t i = 0; i < options.files.size(); ++i) {
        const std::string stem = folder.file(std::to_string(i));
        if (clang && is_cuda(options.files[i])) {
            from_clang = from_clang + cuda.compile_file(options.files[i], stem + ".o");
        } else {
            others.push_back(prepare(options.files[i], stem, options));
        }
    }
    cuda.require_definitions();
    return from_clang + others;
}

void keep(const std::string& program, const Options& options) {
    struct stat status = {};
    stat(program.c_str(), &status);
    write_file(options.keep, read_source(program));
    if (is_file(options.keep)) {
        chmod(options.keep.c_str(), status.st_mode);
    }
}

}  // namespace

void instrument(const Options& options) {
    pass_on_interruptions();
    CudaCompiler(require_clang(), options).compile_file(options.files[0], options.output);
}

int build_and_run(const Options& options) {
    pass_on_interruptions();
    const TemporaryFolder folder;
    const Runtime runtime = find_runtime();
    const std::string program = folder.file("program");

    // Programs from elsewhere pun types freely, hence -fno-strict-aliasing.
    Command build = compiler(options);
    build.insert(build.end(),
                 {"-std=gnu++20", "-D__WARPSIM__", "-fno-strict-aliasing", "-pthread", "-isystem",
                  runtime.headers, "-idirafter", toolchain::boost_headers});
    build.insert(build.end(), std::begin(tolerant_flags), std::end(tolerant_flags));
    build.insert(build.end(), std::begin(toolchain::kernel_flags),
                 std::end(toolchain::kernel_flags));
    const bool traced = options.command == "trace";
    if (traced) prepare_trace(options, runtime);
    const bool has_cuda = std::ranges::any_of(options.files, is_cuda);
    const std::optional<Clang> clang = traced     ? require_clang()
                                       : has_cuda ? find_clang()
                                                  : std::nullopt;
    if (clang) require_library(runtime.engine_library);
    build = build + processor_flags() + prepare_files(options, clang, folder);
    if (traced) build = build + Command{runtime.trace_library, runtime.report_library};
    if (clang) build.push_back(runtime.engine_library);
    build.insert(build.end(),
                 {runtime.library, library_or_name(toolchain::boost_context, "boost_context"), "-o",
                  program});
    if (is_file(toolchain::boost_context)) {
        build.insert(build.end(),
                     {"-Xlinker", "-rpath", "-Xlinker", folder_of(toolchain::boost_context)});
    }
    build.insert(build.end(), options.host_flags.begin(), options.host_flags.end());
    // clang's OpenMP library answers g++'s calls too, so it goes first.
    if (clang && std::ranges::count(build, "-fopenmp") > 0)
        build = build + Command{"-L" + clang->own_headers + "/../../..", "-Wl,--as-needed",
                                "-l:libomp.so.5"};
    compile({build});
    if (has_cuda && !clang && !is_clang_off()) {
        std::fprintf(stderr,
                     "warpsim: without %s, the program is compiled as plain C++. Invalid CUDA is "
                     "not refused, and some results differ from a GPU's.\n",
                     clang_advice);
    }
    if (!options.keep.empty()) {
        keep(program, options);
        return 0;
    }

    Command run = options.program_arguments;
    run.insert(run.begin(), program);
    return execute(run);
}

}  // namespace warpsim
