#pragma once

#include <string>
#include <warpsim/primitives.hpp>

namespace warpsim {

// A place in the host's code. rewrite/host_sites.cpp writes these.
struct HostSite {
    Site site;
    const char* call;  // The function that is called there, if it returns a status; else null.
    bool drops_status;
};

}  // namespace warpsim

// Where this thread's host code is. It is kept up to date in every function that calls CUDA and, in
// a traced file, in all of them. It is null in code that warpsim did not compile.
extern "C" __thread const warpsim::HostSite* __warpsim_site;

namespace warpsim {

inline Site hosts_place(Site if_unknown = {}) {
    return __warpsim_site != nullptr ? __warpsim_site->site : if_unknown;
}

// "a.cu:7", or "" for a place that is not known.
inline std::string spell_place(Site site) {
    return site.file != nullptr ? site.file + (":" + std::to_string(site.line)) : "";
}

}  // namespace warpsim
