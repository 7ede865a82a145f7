#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/base/extent.hpp"
#include "common/display/demo.hpp"
#include "common/ladder/study.hpp"
#include "common/program/command_line.hpp"

namespace warpbook {

// The options that every chapter has.
struct Options {
    std::string variant;  // "" means the best rung for this back end
    std::optional<Extent> size;
    std::uint64_t seed = 1;
    std::string output;
    std::string format;  // of the output: png, npy or csv
    bool list = false;
    bool check = false;
    bool bench = false;
    std::string bench_case;  // names, with commas between
    bool all = false;
    bool quick = false;
    bool explain = false;
    std::string json;  // where --explain or --bench also writes its report
    std::string html;
    std::optional<int> frames;
    bool paused = false;

    [[nodiscard]] bool wants_window() const {
        return output.empty() && !check && !bench && !explain;
    }
};

// What a chapter's main.cpp supplies. run_chapter() turns it into a program.
class Chapter {
public:
    virtual ~Chapter() = default;

    [[nodiscard]] virtual std::string name() const = 0;
    [[nodiscard]] virtual std::string summary() const = 0;
    virtual void add_options(CommandLine& command_line) = 0;

    // Throws InputError for options that are fine alone but not together. The device is not yet
    // in use, so the user hears of a mistake at once.
    virtual void validate() {}

    // Calls note_unused() for the options that the chosen job does not read.
    virtual void note_unused_options(const CommandLine& /*command_line*/) const {}

    // The option that chooses between the chapter's ladders, if it has several.
    [[nodiscard]] virtual std::string ladder_option() const { return ""; }

    // For --list.
    [[nodiscard]] virtual std::vector<Entry> rungs() const = 0;

    // The input that the options describe, for --check and --bench.
    [[nodiscard]] virtual std::unique_ptr<Trial> trial() const = 0;

    // What --bench measures on a GPU. Empty if the options describe an input of the user's own.
    [[nodiscard]] virtual std::vector<Case> standard_cases() const = 0;

    // What `./course bench` records: the standard cases of every problem and mode. It is asked with
    // no option of the chapter's own given.
    [[nodiscard]] virtual std::vector<Case> all_cases() const { return standard_cases(); }

    // What it records besides ladders.
    [[nodiscard]] virtual std::vector<Study> studies() const { return {}; }

    // If the problem that the options choose has a study instead of cases, its name.
    [[nodiscard]] virtual std::string standard_study() const { return ""; }

    // What --bench measures otherwise, and on the simulator: by default, trial() alone.
    [[nodiscard]] virtual std::vector<Case> own_cases() const {
        return {{name(), [this] { return trial(); }}};
    }

    // Writes options.output in the format of this extension: .png, .npy or .csv.
    virtual void write_output(const std::string& extension) const = 0;

    // With `live` false there is no window, and the demo is run only to save its picture.
    [[nodiscard]] virtual std::unique_ptr<Demo> demo(bool live) const = 0;

    // How many frames make a telling picture when there is no display.
    [[nodiscard]] virtual int frames_for_a_still() const { return 1; }

    // For --explain: wherever the user left a choice open, make the input small enough to trace.
    virtual void prefer_small_input() = 0;

    // For a mode that only this chapter has: if the options ask for one, runs it and returns true.
    virtual bool run_own_mode() { return false; }

    Options options;
};

// Parses the command line and does what it says. Returns the exit status: 0 if all is well, 1 for a
// wrong result or a device failure, 2 for bad usage or bad input.
int run_chapter(Chapter& chapter, int argc, char** argv);

}  // namespace warpbook
