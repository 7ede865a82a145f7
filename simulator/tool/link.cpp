#include "link.hpp"

#include "clang.hpp"
#include "installation.hpp"
#include "notes.hpp"
#include "toolchain.hpp"
#include "translator/files.hpp"

namespace warpsim {
namespace {

Command own_libraries(const Options& options) {
    const Runtime runtime = find_runtime();
    Command libraries = {runtime.engine_library, runtime.library};
    if (options.traces)
        libraries = Command{runtime.trace_library, runtime.report_library} + libraries;
    for (const std::string& path : libraries) {
        if (!is_file(path))
            throw InputError("warpsim: " + path + " is missing; build the target warpsim_trace");
    }
    libraries.push_back(library_or_name(toolchain::boost_context, "boost_context"));
    if (is_file(toolchain::boost_context)) {
        libraries = libraries +
                    Command{"-Xlinker", "-rpath", "-Xlinker", folder_of(toolchain::boost_context)};
    }
    // See runtime/untraced_notice.cpp.
    if (options.command == "nvcc" && !options.traces)
        libraries.emplace_back("-Wl,--undefined=__warpsim_say_if_untraced");
    return libraries;
}

// clang's OpenMP library answers g++'s calls too, so it goes first.
Command openmp_libraries() {
    const std::optional<Clang> clang = find_clang();
    const std::string library = clang ? clang->own_headers + "/../../../libomp.so.5" : "";
    return is_file(library) ? Command{"-fopenmp", "-Wl,--as-needed", library} : Command{"-fopenmp"};
}

// warpsim's functions have C++ names, which the linker prints with their parameters.
std::string advice_on_linking(const std::string& errors) {
    const std::string undefined = "undefined reference to `";
    const size_t at = errors.find(undefined + "cuda");
    if (at != errors.npos && errors.find('\'', at) < errors.find('(', at)) {
        return "warpsim: a file was compiled with the real CUDA's headers; compile it with "
               "warpsim-nvcc too, as in `make -B NVCC=warpsim-nvcc CXX=warpsim-nvcc`\n";
    }
    return errors.find(undefined + "__kmpc") == errors.npos
               ? ""
               : "warpsim: OpenMP in a .cu file needs -Xcompiler -fopenmp when it is linked too, "
                 "and clang's library for it (the package libomp-19-dev for clang 19)\n";
}

}  // namespace

void link_program(const Command& objects, const std::string& program, const Options& options) {
    // As with nvcc, a library may come before the files that use it, which takes a group.
    const Command command = Command{find_compiler(), "-pthread", "-o", program} +
                            options.host_flags + objects + Command{"-Wl,--start-group"} +
                            (options.uses_openmp ? openmp_libraries() : Command{}) +
                            options.linked + Command{"-Wl,--end-group"} + own_libraries(options);
    Outcome outcome = capture({command});
    // The notes explain a failure better than the linker does, but it takes a program to read them.
    if (!outcome.succeeded) capture({command + Command{"-Wl,--noinhibit-exec"}});
    if (const std::string errors = errors_in_notes(program, options.traces); !errors.empty())
        report_compilation({false, errors});
    outcome.output += advice_on_linking(outcome.output);
    report_compilation(outcome);
}

}  // namespace warpsim
