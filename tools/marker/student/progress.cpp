#include "tools/marker/student/progress.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <climits>

#include "common/base/error.hpp"
#include "common/io/input_file.hpp"
#include "common/io/output_file.hpp"
#include "tools/marker/files.hpp"
#include "tools/shared/json.hpp"

namespace warpbook::exercise {
namespace {

using Records = std::map<std::string, Progress>;

constexpr int format_version = 1;

// The folder is what is locked, since the file is replaced at each change. Where a file system has
// no locks, the work goes on without one.
class FolderLock {
public:
    explicit FolderLock(const std::string& folder)
        : descriptor_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
        if (descriptor_ >= 0) flock(descriptor_, LOCK_EX);
    }
    ~FolderLock() {
        if (descriptor_ >= 0) close(descriptor_);
    }
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

private:
    int descriptor_;
};

// Throws InputError if a known entry has the wrong type.
Records records_in(const Json& document) {
    const auto count = [](const Json& field) { return field.integer(INT_MIN, INT_MAX); };
    Records records;
    for (const std::string& name : document["exercises"].keys()) {
        const Json entry = document["exercises"][name];
        Progress& progress = records[name];
        if (entry.has("hints_shown")) progress.hints_shown = count(entry["hints_shown"]);
        if (!entry.has("last_check")) continue;
        const Json check = entry["last_check"];
        progress.last_check = {count(check["points"]), count(check["max_points"]),
                               check["passed"].flag(), check["fingerprint"].text()};
    }
    return records;
}

Json load(const std::string& folder) {
    const std::string path = folder + "/progress.json";
    Json fresh = Json::object({{"version", format_version}, {"exercises", Json::object()}});
    if (!is_present(path)) return fresh;
    const std::string text = InputFile(path).read_all(1 << 20);
    try {
        Json document = Json::parse(text, path);
        if (document["version"].number() <= format_version) {
            records_in(document);
            return document;
        }
    } catch (const InputError&) {
        const std::string kept = set_aside(path, folder + "/old");
        warn(fmt::format("'{}' is damaged, so progress begins afresh. It is kept as '{}'.",
                         shown_path(path), shown_path(kept)));
        return fresh;
    }
    throw InputError("'{}' is from a later release", shown_path(path));
}

// Changing the document in place keeps the entries that this release does not know.
template <class Change>
void change_entry(const std::string& folder, const std::string& name, Change change) {
    try {
        make_folder(folder);
        const FolderLock lock(folder);
        const Json document = load(folder);
        if (!document["exercises"].has(name)) document["exercises"].set(name, Json::object());
        Json entry = document["exercises"][name];
        change(entry);
        write_text_file(folder + "/progress.json", document.written(), Writing::update);
    } catch (const std::runtime_error& error) {
        warn(fmt::format("progress is not saved: {}", error.what()));
    }
}

}  // namespace

Records read_progress(const std::string& folder) {
    try {
        const FolderLock lock(folder);
        return records_in(load(folder));
    } catch (const std::runtime_error& error) {
        warn(fmt::format("progress is not known: {}", error.what()));
        return {};
    }
}

void record_hints(const std::string& folder, const std::string& name, int shown) {
    change_entry(folder, name, [&](Json& entry) { entry.set("hints_shown", shown); });
}

void record_check(const std::string& folder, const std::string& name, const LastCheck& check) {
    change_entry(folder, name, [&](Json& entry) {
        if (!entry.has("last_check")) entry.set("last_check", Json::object());
        Json last = entry["last_check"];
        last.set("points", check.points);
        last.set("max_points", check.max_points);
        last.set("passed", check.passed);
        last.set("fingerprint", check.fingerprint);
    });
}

void forget_check(const std::string& folder, const std::string& name) {
    change_entry(folder, name, [](Json& entry) { entry.erase("last_check"); });
}

}  // namespace warpbook::exercise
