#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/cuda/device.hpp"
#include "common/cuda/stopwatch.hpp"
#include "common/ladder/parts.hpp"
#include "common/ladder/rung.hpp"

namespace warpbook {

// A rung tied to one job, in a form that no longer mentions the job's type. The checker, the
// benchmark and the window work on these, and so are written once for all chapters.
struct Entry {
    std::string name;
    std::string idea;
    Kind kind = Kind::rung;
    bool preferred = false;    // to higher rungs, on this back end
    std::string refusal = {};  // why it cannot run this job here, or ""
    std::function<Run()> prepare = {};
    std::function<std::string()> verify = {};  // if set, stands in for the trial's own comparison
};

// Names and ideas alone, for when there is no job yet.
template <class Job>
std::vector<Entry> list_entries() {
    std::vector<Entry> entries;
    for (const Rung<Job>& rung : ladder<Job>()) {
        const bool preferred = rung.best_if_able || (on_simulator && rung.best_on_simulator);
        entries.push_back({rung.name, rung.idea, rung.kind, preferred});
    }
    return entries;
}

template <class Job>
Run prepare_rung(const Rung<Job>& rung, Job& job) {
    return rung.prepare != nullptr ? rung.prepare(job) : [run = rung.run, &job] { run(job); };
}

// The same, but the job is solved in parts unless it has proved short enough for one launch.
template <class Job>
Run prepare_in_parts(const Rung<Job>& rung, Job& job, const std::shared_ptr<Pace>& pace) {
    return [rung, &job, whole = prepare_rung(rung, job), pace] {
        const Parts parts = parts_of(job);
        if (pace->fits(parts.count)) {
            whole();
            return;
        }
        Stopwatch stopwatch;
        pace->run(parts, [&](int first, int count) {
            double milliseconds = 0;
            solve_parts(job, first, count, [&](Job& part) {
                const Run run = prepare_rung(rung, part);
                stopwatch.start();
                run();
                milliseconds += stopwatch.stop();
            });
            return milliseconds;
        });
    };
}

template <class Job>
Run prepare_for_watchdog(const Rung<Job>& rung, Job& job, const std::shared_ptr<Pace>& pace) {
    if constexpr (requires { parts_of(job); }) {
        if (rung.kind == Kind::rung && has_watchdog()) {
            return prepare_in_parts(rung, job, pace);
        }
    }
    return prepare_rung(rung, job);
}

// The launcher: it cuts the job up only if it must.
template <class Job>
Run prepare_launches(const Rung<Job>& rung, Job& job, const std::shared_ptr<Pace>& pace) {
    if constexpr (requires { rows_of(job); }) {
        if (rung.kind == Kind::rung && !rung.any_height && rows_of(job) > tallest_grid) {
            return [rung, &job, pace] {
                solve_bands(job, [&](Job& band) {
                    const Run run = prepare_for_watchdog(rung, band, pace);
                    run();
                    finish_launches(rung.name);  // before the band's textures are given up
                });
            };
        }
    }
    return prepare_for_watchdog(rung, job, pace);
}

// The job must outlive the entries, and stay where it is.
template <class Job>
std::vector<Entry> entries_for(Job& job) {
    std::vector<Entry> entries = list_entries<Job>();
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Rung<Job>& rung = ladder<Job>()[i];
        Entry& entry = entries[i];
        if (on_simulator && rung.needs_gpu != nullptr) {
            entry.refusal = std::string("needs a GPU: ") + rung.needs_gpu;
        } else if (rung.refusal != nullptr) {
            entry.refusal = rung.refusal(job);
        }
        if (!on_simulator && rung.best_for != nullptr) {
            entry.preferred = rung.best_for(job);
        }
        // The pace outlives each Run, because a window may prepare its rung on every frame.
        entry.prepare = [rung, &job, pace = std::make_shared<Pace>()] {
            return prepare_launches(rung, job, pace);
        };
        if (rung.verify != nullptr) {
            entry.verify = [verify = rung.verify, &job] { return verify(job); };
        }
    }
    return entries;
}

// Throws InputError, listing the rungs there are, if none has this name.
const Entry& find_entry(const std::vector<Entry>& entries, const std::string& name);

// The named entry, or for "" the best rung for this back end. Throws InputError, with the reason,
// if it refuses the job.
const Entry& usable_entry(const std::vector<Entry>& entries, const std::string& name);

}  // namespace warpbook
