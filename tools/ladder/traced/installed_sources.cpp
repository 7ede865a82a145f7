// Linked into the traced programs alone. Once installed, they quote the installed copy of the
// kernels, since the checkout may have changed or gone.

#include <climits>
#include <cstdlib>
#include <string>
#include <warpsim/moved_sources.hpp>

namespace warpbook {
namespace {

bool use_installed_sources() noexcept {
    char path[PATH_MAX];
    if (realpath("/proc/self/exe", path) == nullptr) return false;
    std::string sources = path;
    sources.replace(sources.rfind('/') + 1, std::string::npos, WARPBOOK_TRACED_TO_SOURCES);
    if (realpath(sources.c_str(), path) == nullptr) return false;
    // The two differ if the checkout was reached through a link.
    warpsim::move_sources(WARPBOOK_SOURCE_FOLDER, path);
    warpsim::move_sources(WARPBOOK_REAL_SOURCE_FOLDER, path);
    return true;
}

[[maybe_unused]] const bool is_installed = use_installed_sources();

}  // namespace
}  // namespace warpbook
