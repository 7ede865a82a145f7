#include "installation.hpp"

#include <cstdlib>

#include "toolchain.hpp"
#include "translator/files.hpp"

namespace warpsim {

Runtime find_runtime() {
    const std::string library =
        folder_of(real_path("/proc/self/exe")) + "/" + toolchain::installed_library;
    if (is_file(library)) {
        // Without its "..", as the compiler's messages will spell it.
        const std::string folder = real_path(folder_of(library));
        return {folder + "/include", library, folder + "/libwarpsim_engine.a",
                folder + "/libwarpsim_trace.a", folder + "/libwarpsim_report.a"};
    }
    if (!is_file(toolchain::library)) {
        throw InputError("warpsim: " + library +
                         " is missing; move an installation whole, or link to its programs");
    }
    return {toolchain::headers, toolchain::library, toolchain::engine_library,
            toolchain::trace_library, toolchain::report_library};
}

std::string find_compiler() {
    if (const char* chosen = std::getenv("WARPSIM_CXX"); chosen != nullptr && *chosen != '\0') {
        return chosen;
    }
    return is_file(toolchain::compiler) ? toolchain::compiler : "c++";
}

std::string library_or_name(const std::string& file, const std::string& name) {
    return is_file(file) ? file : "-l" + name;
}

}  // namespace warpsim
