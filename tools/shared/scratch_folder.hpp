#pragma once

#include <string>

#include "tools/shared/janitor.hpp"

namespace warpbook {

// A new private folder that goes away with this object, or with this process however that ends.
class ScratchFolder {
public:
    // Under TMPDIR. Throws Failure if it cannot be made.
    ScratchFolder();

    // Hidden in a folder that the user chose, so that what is built in it can be renamed into
    // place. Throws InputError if it cannot be made.
    explicit ScratchFolder(const std::string& parent);

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] std::string file(const std::string& name) const { return path_ + "/" + name; }

    // Writes a file, making the folders in its name, and returns its full path.
    std::string write(const std::string& name, const std::string& bytes) const;

    // "" unless it is an ordinary file.
    [[nodiscard]] std::string read(const std::string& name) const;

private:
    std::string path_;
    Janitor janitor_;
};

}  // namespace warpbook
