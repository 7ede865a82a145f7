#include "tools/marker/problem_module.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <optional>
#include <set>

#include "common/base/error.hpp"
#include "common/base/system.hpp"
#include "common/base/text.hpp"
#include "common/io/output_file.hpp"
#include "common/io/text.hpp"
#include "runner_paths.hpp"
#include "tools/marker/files.hpp"
#include "tools/marker/runner/build.hpp"
#include "tools/marker/runner/limits.hpp"
#include "tools/shared/json.hpp"
#include "tools/shared/scratch_folder.hpp"

namespace warpbook::exercise {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr Limits compiler_limits = {.cpu_seconds = 120, .output_bytes = 1 << 20};
constexpr Limits trial_limits = {.cpu_seconds = 20,
                                 .asleep_seconds = 20,
                                 .memory_bytes = std::size_t{4} << 30,
                                 .output_bytes = 16 << 20};
constexpr std::size_t most_complaint_bytes = 4000;

std::string trial_program() {
    return fs::path(paths::confine).replace_filename("warpbook-try-problem");
}

// Why the command failed, or "".
std::string failure_of(const Words& words, const ScratchFolder& folder, const Limits& limits) {
    const Ending ending = run_limited({words, whole_environment(), folder.path(), {}, limits});
    if (ending.limit != Ending::Limit::none) return "it " + describe_limit(ending.limit, limits);
    if (ending.status == 0) return "";
    const std::string said(trimmed(ending.output.substr(0, most_complaint_bytes)));
    const std::string how = ending.status > 128
                                ? fmt::format("it crashed ({})", strsignal(ending.status - 128))
                            : said.empty() ? fmt::format("it ended with status {}", ending.status)
                                           : "";
    return said.empty() || how.empty() ? said + how : said + ": " + how;
}

// The compiler lists them as a rule of a Makefile, with a backslash before a space or a #.
Words files_in_rule(std::string rule) {
    replace_all(rule, "\\\n", " ");
    replace_all(rule, "\\#", "#");
    replace_all(rule, "$$", "$");
    std::ranges::replace(rule, '\n', ' ');
    replace_all(rule, "\\ ", "\n");
    Words files;
    for (std::string& word : split_list(rule.substr(rule.find(':') + 1), ' ')) {
        std::ranges::replace(word, '\n', ' ');
        if (!word.empty()) files.push_back(word);
    }
    return files;
}

// It changes with any of these files, and with the part of the marker that a module may call.
std::string version_of(const Words& files) {
    static const std::string marker = fingerprint_of(contents_of(trial_program()));
    std::string all = marker;
    for (const std::string& file : files) all += file + fingerprint_of(contents_of(file));
    return fingerprint_of(all);
}

Words words_in(const Json& list) {
    return mapped(list.items(), &Json::text);
}

class ModuleBuilder {
public:
    explicit ModuleBuilder(const std::string& folder)
        : folder_(fs::absolute(folder)),
          cache_(fmt::format("{}/problems/{}", paths::build_folder, fingerprint_of(folder_))),
          sources_(sources_in(folder_)) {}

    // Of the last build, unless something has changed since.
    [[nodiscard]] std::optional<Json> record() const {
        try {
            Json last = Json::parse(contents_of(cache_ + "/record.json"), "record.json");
            const std::string version = version_of(words_in(last["made_from"]));
            if (words_in(last["sources"]) == sources_ && last["version"].text() == version &&
                (!last["failure"].text().empty() || is_present(module_file(version)))) {
                return last;
            }
        } catch (const InputError&) {
            return std::nullopt;  // there is none yet
        }
        return std::nullopt;
    }

    Json build() {
        make_folder(cache_);
        const ScratchFolder work(cache_);
        std::string failure = compile(work);
        if (failure.empty()) {
            failure = failure_of({trial_program(), work.file("module.so")}, work, trial_limits);
            replace_all(failure, work.file("module.so: "), "");
            if (!failure.empty()) failure = folder_ + ": its problem cannot be loaded: " + failure;
        }
        const Words files(made_from_.begin(), made_from_.end());
        const std::string version = version_of(files);
        if (failure.empty()) fs::rename(work.file("module.so"), module_file(version));
        Json record =
            Json::object({{"sources", Json::texts(sources_)},
                          {"made_from", Json::texts(files)},
                          {"version", version},
                          {"failure", failure},
                          {"problems", Json::texts(split_list(work.read("names"), '\n'))}});
        if (may_remember_) write_text_file(cache_ + "/record.json", record.written());
        return record;
    }

    // A new name for each version, since `watch` may still be using the one before.
    [[nodiscard]] std::string module_file(const std::string& version) const {
        return fmt::format("{}/{}.so", cache_, version);
    }

private:
    std::string compile(const ScratchFolder& work) {
        Words link = {paths::compilers[0], "-shared", "-o", "module.so"};
        for (const std::string& source : sources_) {
            const std::string object = std::to_string(link.size()) + ".o";
            // It must round as the course's own problems do, and has the headers that they have.
            Words words = {paths::compilers[0], "-std=c++20", "-O1", "-ffp-contract=off", "-fPIC"};
            words.insert(words.end(), {"-fvisibility=hidden", "-I", paths::source_folder, "-MMD"});
            for (const char* header : {"algorithm", "array", "cmath", "cstring", "optional"}) {
                words.insert(words.end(), {"-include", header});
            }
            words.insert(words.end(), {"-MF", object + ".d", "-c", source, "-o", object});
            const std::string failure = failure_of(words, work, compiler_limits);
            const Words files = files_in_rule(work.read(object + ".d"));
            made_from_.insert(files.begin(), files.end());
            // After a fatal error, a header was missing or the compiler was stopped. Either may be
            // put right without a change to any file that is known here.
            const auto says = [&](const char* part) { return failure.find(part) != failure.npos; };
            may_remember_ = !files.empty() && says(": error: ") && !says("fatal error");
            if (!failure.empty()) return fmt::format("{} does not compile:\n{}", source, failure);
            link.push_back(object);
        }
        const std::string failure = failure_of(link, work, compiler_limits);
        may_remember_ = failure.empty();
        return failure.empty() ? "" : folder_ + ": its .cpp files do not link:\n" + failure;
    }

    std::string folder_;
    std::string cache_;
    Words sources_;
    std::set<std::string> made_from_;
    bool may_remember_ = false;
};

}  // namespace

Words sources_in(const std::string& folder) {
    Words sources;
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
        const std::string name = entry.path().filename();
        if (name.ends_with(".cpp") && !name.starts_with('.')) sources.push_back(entry.path());
    }
    std::ranges::sort(sources);
    return sources;
}

ProblemModule build_module(const std::string& folder) {
    ModuleBuilder builder(folder);
    const std::optional<Json> last = builder.record();
    const Json record = last ? *last : builder.build();
    if (!record["failure"].text().empty()) throw InputError(record["failure"].text());
    // Every copy of the course has its headers.
    Words files = words_in(record["made_from"]);
    std::erase_if(files, [](const std::string& file) {
        return file.starts_with(std::string(paths::source_folder) + "/common/") &&
               file.ends_with(".hpp");
    });
    return {builder.module_file(record["version"].text()), words_in(record["problems"]), files};
}

void try_problem(const ProblemModule& module, const std::string& problem,
                 const std::vector<Extent>& sizes) {
    Words words = {trial_program(), module.file, problem};
    for (const Extent size : sizes) words.push_back(to_string(size));
    const std::string verdict = module.file + "." + fingerprint_of(listed(words));
    if (!is_present(verdict)) {
        const ScratchFolder work;
        std::string failure = failure_of(words, work, trial_limits);
        if (failure.empty() && is_present(work.file("size"))) failure = "it calls exit";
        write_text_file(verdict,
                        failure.empty()
                            ? ""
                            : fmt::format("the problem {} fails at size {}: {}",
                                          quoted_excerpt(problem), work.read("size"), failure));
    }
    if (const std::string failure = contents_of(verdict); !failure.empty()) {
        throw InputError(failure);
    }
}

}  // namespace warpbook::exercise
