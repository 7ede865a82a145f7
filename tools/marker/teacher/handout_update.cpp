#include "tools/marker/teacher/handout_update.hpp"

#include <fmt/core.h>
#include <fnmatch.h>
#include <unistd.h>

#include "common/base/error.hpp"
#include "common/io/input_file.hpp"
#include "common/io/output_file.hpp"
#include "tools/marker/files.hpp"
#include "tools/marker/teacher/printable.hpp"
#include "tools/shared/json.hpp"

namespace warpbook::exercise {
namespace {

namespace fs = std::filesystem;

constexpr const char* list_file = ".warpbook-handout.json";

// A link or a folder has one that no file has, and so counts as an edit.
std::string fingerprint_at(const fs::path& path) {
    if (!fs::is_regular_file(fs::symlink_status(path))) return "no file";
    return fingerprint_of(InputFile(path).read(0, fs::file_size(path)));
}

HandedOut read_list(const fs::path& file) {
    const Json list = Json::read(file);
    if (list["version"].number() > 1) list["version"].refuse("is from a later release");
    HandedOut files;
    for (const Json& entry : list["files"].items()) {
        const fs::path path = entry["path"].text();
        if (!path.has_filename() || path.is_absolute() || path != path.lexically_normal() ||
            *path.begin() == ".." || *path.begin() == "answers" || *path.begin() == ".git") {
            entry["path"].refuse("is not a file that a handout holds");
        }
        files[path] = entry["fingerprint"].text();
    }
    return files;
}

class Update {
public:
    Update(fs::path handout, fs::path fresh)
        : handout_(std::move(handout)), fresh_(std::move(fresh)) {}

    // Returns false if the name is taken by a file that is not the handout's.
    bool add(const std::string& path, const std::string& now) {
        if (!is_present(handout_ / path)) take(path, added_);
        if (fingerprint_at(handout_ / path) == now) return true;
        note(path, "is not the handout's, so it stays in place of the course's new file");
        return false;
    }

    void renew(const std::string& path, const std::string& before, const std::string& now) {
        if (!is_present(handout_ / path)) return take(path, added_);
        const std::string found = fingerprint_at(handout_ / path);
        if (found == now) return;
        if (before == now)
            return note(path, "was edited there, and stays: the fix does not touch it");
        if (found != before) keep(path);
        take(path, changed_);
    }

    void withdraw(const std::string& path, const std::string& before) {
        if (!is_present(handout_ / path)) return;
        if (fingerprint_at(handout_ / path) != before) keep(path);
        fs::remove(handout_ / path);
        ++removed_;
        fs::path folder = fs::path(path).parent_path();
        while (!folder.empty() && rmdir((handout_ / folder).c_str()) == 0) {
            folder = folder.parent_path();
        }
    }

    [[nodiscard]] std::string report() const {
        return fmt::format("Files: {} changed, {} added, {} removed.\n{}", changed_, added_,
                           removed_, notes_);
    }

private:
    void take(const fs::path& path, int& count) {
        fs::create_directories((handout_ / path).parent_path());
        fs::rename(fresh_ / path, handout_ / path);
        ++count;
    }

    void keep(const fs::path& path) {
        const fs::path kept =
            set_aside(handout_ / path, handout_ / "replaced" / path.parent_path());
        note(path, "may have been edited there, so it is kept as " +
                       printable(kept.lexically_relative(handout_).string()));
    }

    void note(const std::string& path, const std::string& words) {
        notes_ += fmt::format("  {} {}\n", printable(path), words);
    }

    fs::path handout_;
    fs::path fresh_;
    int changed_ = 0;
    int added_ = 0;
    int removed_ = 0;
    std::string notes_;
};

// Writing through a link would change files outside the handout.
void require_own_folders(const fs::path& handout, const HandedOut& files) {
    for (const auto& [path, fingerprint] : files) {
        for (fs::path up = fs::path(path).parent_path(); !up.empty(); up = up.parent_path()) {
            const fs::file_status status = fs::symlink_status(handout / up);
            if (fs::exists(status) && !fs::is_directory(status)) {
                throw InputError("'{}' is a link or a file where the handout has a folder; move it",
                                 (handout / up).string());
            }
        }
    }
}

void write_list(const fs::path& handout, const HandedOut& files) {
    std::vector<Json> entries;
    for (const auto& [path, fingerprint] : files) {
        entries.push_back(Json::object({{"path", path}, {"fingerprint", fingerprint}}));
    }
    write_text_file(handout / list_file,
                    Json::object({{"version", 1}, {"files", Json::list(entries)}}).written(),
                    Writing::update);
}

}  // namespace

void record_files(const fs::path& handout) {
    HandedOut files;
    for (const std::string& path : files_under(handout))
        files[path] = fingerprint_at(handout / path);
    write_list(handout, files);
}

HandedOut read_handed_out(const fs::path& handout) {
    if (!is_present(handout / list_file)) {
        throw InputError(
            "cannot update '{}': it is not a handout, or it lacks its {}; write a new one, and "
            "move answers/ there",
            handout.string(), list_file);
    }
    return read_list(handout / list_file);
}

std::vector<std::string> exercises_among(const HandedOut& files) {
    std::vector<std::string> names;
    for (const auto& [path, fingerprint] : files) {
        if (fnmatch("chapters/*/exercises/*/rubric.json", path.c_str(), FNM_PATHNAME) == 0) {
            names.push_back(fs::path(path).parent_path().filename());
        }
    }
    return names;
}

std::string bring_up_to_date(const fs::path& handout, const HandedOut& before,
                             const fs::path& fresh) {
    const HandedOut now = read_list(fresh / list_file);
    require_own_folders(handout, before);
    require_own_folders(handout, now);
    Update update(handout, fresh);
    for (const auto& [path, fingerprint] : before) {
        if (!now.contains(path)) update.withdraw(path, fingerprint);
    }
    HandedOut held = now;
    for (const auto& [path, fingerprint] : now) {
        if (before.contains(path)) {
            update.renew(path, before.at(path), fingerprint);
        } else if (!update.add(path, fingerprint)) {
            held.erase(path);
        }
    }
    write_list(handout, held);
    return update.report();
}

}  // namespace warpbook::exercise
