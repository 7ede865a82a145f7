#pragma once

#include "common/display/demo.hpp"
#include "common/ladder/dice.hpp"
#include "common/ladder/request.hpp"
#include "common/ladder/study.hpp"

// A problem is what one ladder solves. Each has a folder of the same shape:
//
//     job.hpp         what a rung is given
//     kernels/        the rungs, one to a file
//     reference.cpp   the right answer, from the CPU
//     problem.hpp     what the folder's files and the tests share
//     problem.cpp     its options, its Trial, its cases, and the Problem that names them
//     demo.cpp        its window, if that is to do more than show the result

namespace warpbook {

// Options with their values, as they would be typed: {{"--size", "64x64"}}.
using Typed = std::map<std::string, std::string>;

// A row in a chapter's table of growth, which times an input and one that is ten times as large.
struct Growing {
    std::string label;
    Extent size;

    // An option that is given a value as well. If `value_grows`, that grows in place of the size.
    const Option<int>* option = nullptr;
    int value = 0;
    bool value_grows = true;
};

struct Problem {
    std::string name;

    // Problems may share an option. One that the chosen problem does not list is refused.
    std::vector<const AnyOption*> options = {};

    std::vector<Entry> rungs;  // list_entries<Job>()

    // Puts the input that the request describes on the device.
    std::function<std::unique_ptr<Trial>(const Request&)> trial;

    // What --bench measures when no option describes an input. With none, it runs the studies.
    std::function<std::vector<Case>(std::uint64_t seed)> cases = {};

    // The rest is optional.

    // The case whose recorded times the window shows beside the rungs.
    std::string standard_case = {};

    // What --explain uses where the user left a choice open.
    Typed small_input = {};

    // Draws an input for the chapter's sweep, which holds the default rung against the fastest.
    std::function<Typed(Dice&)> any_input = {};

    // Throws InputError for values that make no sense, and notes options that have no effect. The
    // device is not yet in use, so the user hears of a mistake at once.
    std::function<void(const Request&)> check = {};

    // In place of result_demo(). If `live` is false, it is run only to save its picture.
    std::function<std::unique_ptr<Demo>(const Request&, bool live)> demo = {};

    // These return true if they have dealt with the request. `report` comes before everything but
    // --explain, and `write` is for an --output that is not the trial's result.
    std::function<bool(const Request&)> report = {};
    std::function<bool(const Request&)> write = {};

    // What --bench measures of an input that the options describe, if not just its trial.
    std::function<std::vector<Case>(const Request&)> own_cases = {};

    // What `./course bench` records: the cases unless `recorded` is false, the studies, and rows
    // for the chapter's table of growth.
    bool recorded = true;
    std::function<std::vector<Study>(std::uint64_t seed)> studies = {};
    std::vector<Growing> growing = {};

    // The first option with this subject that has a value, or null.
    [[nodiscard]] const AnyOption* given_about(About subject, const Request& request) const {
        for (const AnyOption* option : options) {
            if (option->about == subject && request.has(*option)) return option;
        }
        return nullptr;
    }
};

// The usual window: it shows the trial's result and controls, and opens a dropped file.
std::unique_ptr<Demo> result_demo(const Problem& problem, const Request& request);

}  // namespace warpbook
