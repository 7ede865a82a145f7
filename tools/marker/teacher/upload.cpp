#include "tools/marker/teacher/upload.hpp"

#include <sys/stat.h>
#include <zip.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <memory>

#include "common/base/error.hpp"
#include "common/io/input_file.hpp"
#include "common/io/output_file.hpp"
#include "tools/marker/answers_zip.hpp"
#include "tools/marker/teacher/printable.hpp"

namespace warpbook::exercise {
namespace {

namespace fs = std::filesystem;
using Kind = Upload::Kind;

std::string inside(const std::string& folder, const std::string& name) {
    return folder.empty() ? name : folder + "/" + name;
}

std::vector<Upload> by_name(std::vector<Upload> uploads) {
    std::ranges::sort(uploads, {}, &Upload::name);
    return uploads;
}

// A link is not followed: it could lead to a solution.
Upload on_disk(const fs::path& place, const std::string& path) {
    std::error_code error;
    const fs::file_type type = fs::symlink_status(place, error).type();
    Upload upload{.name = place.filename(), .path = path, .disk_path = place};
    if (type == fs::file_type::symlink) {
        upload.kind = Kind::link;
    } else if (type == fs::file_type::regular) {
        // Few of these files are read, but --results-json must replace none of them, except a
        // .json, which may be its own result from an earlier run.
        if (extension_of(place) != ".json") note_input(place);
        upload.kind = Kind::file;
        upload.size = fs::file_size(place, error);
        std::string start(answers_zip_start_bytes, '\0');
        std::ifstream(place, std::ios::binary).read(start.data(), answers_zip_start_bytes);
        upload.from_submit = starts_answers_zip(start);
        upload.read = [place, size = upload.size] { return InputFile(place).read(0, size); };
    } else if (type == fs::file_type::directory) {
        upload.kind = Kind::folder;
        upload.list = [place, path] {
            std::vector<Upload> uploads;
            std::error_code unreadable;
            for (const fs::directory_entry& entry : fs::directory_iterator(place, unreadable)) {
                uploads.push_back(on_disk(entry.path(), inside(path, entry.path().filename())));
            }
            if (unreadable) throw InputError(unreadable.message());
            return by_name(std::move(uploads));
        };
    }
    return upload;
}

struct Archive {
    std::string bytes;  // of a zip inside another
    std::unique_ptr<zip_t, decltype(&zip_discard)> zip{nullptr, zip_discard};
};

// An entry of a zip, with the part of its path that is still to be walked.
struct Member {
    zip_uint64_t index;
    std::string_view rest;
};

std::string read_member(zip_t* zip, zip_uint64_t index, std::uint64_t size) {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(zip, index, 0),
                                                                  zip_fclose);
    if (!file) throw InputError("the zip does not give it up: {}", zip_strerror(zip));
    // Asking for a byte too many finds a false size, and one more read checks the checksum.
    std::string bytes(size + 1, '\0');
    if (zip_fread(file.get(), bytes.data(), size + 1) != static_cast<zip_int64_t>(size) ||
        zip_fread(file.get(), &bytes.back(), 1) != 0) {
        throw InputError("it is damaged inside its zip");
    }
    bytes.pop_back();
    return bytes;
}

void describe_member(const std::shared_ptr<Archive>& archive, zip_uint64_t index, Upload& upload) {
    zip_stat_t status = {};
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    if (zip_stat_index(archive->zip.get(), index, 0, &status) != 0) return;
    zip_file_get_external_attributes(archive->zip.get(), index, 0, &system, &attributes);
    upload.kind = system == ZIP_OPSYS_UNIX && S_ISLNK(attributes >> 16) ? Kind::link : Kind::file;
    upload.size = status.size;
    if (zip_file_t* file = zip_fopen_index(archive->zip.get(), index, 0)) {
        std::string start(answers_zip_start_bytes, '\0');
        zip_fread(file, start.data(), start.size());
        zip_fclose(file);
        upload.from_submit = starts_answers_zip(start);
    }
    upload.read = [archive, index, size = status.size] {
        return read_member(archive->zip.get(), index, size);
    };
}

// A zip has only full paths, so its folders are found by grouping them by their first names.
std::vector<Upload> list_members(const std::shared_ptr<Archive>& archive,
                                 const std::vector<Member>& members, const std::string& path) {
    constexpr const char* slashes = "/\\";  // Windows PowerShell writes the second kind
    std::vector<Upload> uploads;
    std::map<std::string, std::vector<Member>> folders;
    for (auto [index, rest] : members) {
        while (rest.find_first_of(slashes) == 0 || rest.starts_with("./")) rest.remove_prefix(1);
        if (rest.empty()) continue;
        const std::size_t slash = rest.find_first_of(slashes);
        const std::string name(rest.substr(0, slash));
        if (slash == rest.npos) {
            describe_member(archive, index, uploads.emplace_back(Upload{name, inside(path, name)}));
        } else {
            folders[name].push_back({index, rest.substr(slash + 1)});
        }
    }
    for (auto& [name, inner] : folders) {
        Upload& folder = uploads.emplace_back(Upload{name, inside(path, name), Kind::folder});
        folder.list = [archive, contents = std::move(inner), path = folder.path] {
            return list_members(archive, contents, path);
        };
    }
    return by_name(std::move(uploads));
}

}  // namespace

bool Upload::is_zip() const {
    return kind == Kind::file && (from_submit || extension_of(name) == ".zip");
}

Upload open_zip(const Upload& zip) {
    if (zip.size > max_zip_bytes) {
        throw InputError("a zip may have at most {} GiB", max_zip_bytes >> 30);
    }
    const auto archive = std::make_shared<Archive>();
    if (zip.disk_path.empty()) archive->bytes = zip.read();
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t* source =
        zip.disk_path.empty()
            ? zip_source_buffer_create(archive->bytes.data(), archive->bytes.size(), 0, &error)
            : zip_source_file_create(zip.disk_path.c_str(), 0, -1, &error);
    if (source != nullptr) archive->zip.reset(zip_open_from_source(source, ZIP_RDONLY, &error));
    if (!archive->zip) {
        const std::string cause = zip_error_strerror(&error);
        zip_source_free(source);
        zip_error_fini(&error);
        throw InputError("it is not a zip, or it is damaged (" + cause + ")");
    }
    const zip_int64_t count = zip_get_num_entries(archive->zip.get(), 0);
    if (count > max_zip_entries) {
        throw InputError("a zip may hold at most {} files", max_zip_entries);
    }
    std::vector<Member> members;
    for (zip_uint64_t index = 0; index < static_cast<zip_uint64_t>(count); ++index) {
        const char* name = zip_get_name(archive->zip.get(), index, ZIP_FL_ENC_GUESS);
        members.push_back({index, name != nullptr ? name : ""});
    }
    Upload folder{fs::path(zip.name).stem(), zip.path, Kind::folder};
    folder.list = [archive, members, path = zip.path] {
        return list_members(archive, members, path);
    };
    return folder;
}

Upload open_submissions(const std::string& path) {
    try {
        std::error_code error;
        Upload top = on_disk(fs::canonical(path, error), "");
        if (error) throw InputError(error.message());
        if (top.kind == Kind::file) return open_zip(top);
        if (top.kind != Kind::folder) throw InputError("it is neither a folder nor a zip");
        top.list();
        return top;
    } catch (const InputError& error) {
        throw InputError("cannot read '{}': {}", printable(path), error.what());
    }
}

}  // namespace warpbook::exercise
