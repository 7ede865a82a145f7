#pragma once

#include <strings.h>

#include <cstdlib>
#include <cstring>
#include <string>

namespace warpsim {

// An object file or a library. A shared one may have its version last, as in libm.so.6.
inline bool is_for_linker(const std::string& path) {
    const std::string name = path.substr(path.rfind('/') + 1);
    return name.ends_with(".o") || name.ends_with(".a") || name.ends_with(".so") ||
           name.find(".so.") != name.npos;
}

// Whether the path, or the file that it links to, is named like something that a program is built
// from. No report and no program is ever written under such a name: it can only be a slip, such as
// an option that took the next file for its value.
inline bool names_a_source(const std::string& path) {
    char* const real = realpath(path.c_str(), nullptr);
    const std::string target = real != nullptr ? real : "";
    std::free(real);
    for (const std::string& name : {"/" + path, target}) {
        for (const char* ending :
             {".cu", ".cuh", ".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inl",
              ".inc", ".ptx", ".o", ".a", ".py", ".cmake", "/CMakeLists.txt", "/Makefile"}) {
            const std::size_t length = std::strlen(ending);
            if (name.size() >= length && strcasecmp(&name[name.size() - length], ending) == 0) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace warpsim
