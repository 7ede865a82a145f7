#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace warpbook::exercise {

inline constexpr std::uint64_t max_zip_bytes = std::uint64_t{2} << 30;
inline constexpr int max_zip_entries = 100'000;

// A file or a folder that was handed in, on the disk or inside a zip. A zip is read where it is and
// never unpacked, so no name inside it can make the marker write anywhere.
struct Upload {
    enum class Kind { file, folder, link, other };

    std::string name;
    std::string path;  // for messages: from the top of the submissions, and through any zips
    Kind kind = Kind::other;
    std::uint64_t size = 0;
    std::string disk_path = {};  // "" inside a zip
    bool from_submit = false;    // a zip that `submit` wrote, whatever it is called now

    // These throw InputError. Look at `size` before reading: a small zip can hold a huge file.
    std::function<std::string()> read = {};
    std::function<std::vector<Upload>()> list = {};  // in the order of their names

    [[nodiscard]] bool is_zip() const;
};

// What the teacher named: a folder, or a zip seen as one. Throws InputError if it is neither.
Upload open_submissions(const std::string& path);

// A zip, seen as a folder. Throws InputError if it is damaged or past the limits above.
Upload open_zip(const Upload& zip);

}  // namespace warpbook::exercise
