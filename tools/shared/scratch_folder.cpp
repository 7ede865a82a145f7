#include "tools/shared/scratch_folder.hpp"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "common/base/error.hpp"
#include "common/base/system.hpp"

namespace warpbook {
namespace {

namespace fs = std::filesystem;

// The second try is for a child that was still dying, or that took its own permissions away.
constexpr const char* remove_folder =
    R"(rm -rf -- "$1" || { sleep 1; chmod -R u+rwx -- "$1"; rm -rf -- "$1"; })";

template <class Error>
std::string make_folder(const std::string& parent, const char* prefix) {
    std::string path = parent + prefix + "XXXXXX";
    if (mkdtemp(path.data()) == nullptr) {
        const std::string cause = std::strerror(errno);
        throw Error("cannot make a folder in '" + parent + "': " + cause);
    }
    return resolved(path);
}

}  // namespace

ScratchFolder::ScratchFolder()
    : path_(make_folder<Failure>(variable("TMPDIR", "/tmp"), "/warpbook-")),
      janitor_(remove_folder, path_) {}

ScratchFolder::ScratchFolder(const std::string& parent)
    : path_(make_folder<InputError>(parent, "/.warpbook-")), janitor_(remove_folder, path_) {}

std::string ScratchFolder::write(const std::string& name, const std::string& bytes) const {
    fs::create_directories(fs::path(file(name)).parent_path());
    std::ofstream stream(file(name), std::ios::binary);
    stream << bytes;
    stream.close();
    if (!stream) fail_to("write " + file(name));
    return file(name);
}

std::string ScratchFolder::read(const std::string& name) const {
    std::error_code missing;
    const bool ordinary = fs::is_regular_file(fs::symlink_status(file(name), missing));
    return ordinary ? contents_of(file(name)) : "";
}

}  // namespace warpbook
