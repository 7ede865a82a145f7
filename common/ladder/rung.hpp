#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

// A chapter is a ladder of rungs that all solve the same Job. A rung is one file, which ends with
//
//     const AddRung<Job> rung({.order = 3, .name = "global", .idea = "plain loads", .run = run});
//
// From then on it is listed, tested and timed; no other file changes.

namespace warpbook {

// A rival is a library's answer to the same problem. A ceiling only moves the same bytes, or does
// the same arithmetic, to show what the hardware allows.
enum class Kind { rung, rival, ceiling };

// Queues the kernels that solve a job once. It does not wait for them.
using Run = std::function<void()>;

template <class Job>
struct Rung {
    int order = 0;  // its place on the ladder
    const char* name = "";
    const char* idea = "";

    // Give one of these two. `prepare = with_setup<Class>` is for a rung that keeps textures or
    // scratch memory: Class(job) is built outside the timing, and its run(job) is what is timed.
    void (*run)(Job&) = nullptr;
    Run (*prepare)(Job&) = nullptr;

    // Why this rung cannot take a job, or "" if it can.
    std::string (*refusal)(const Job&) = nullptr;

    // For a rival whose answer rightly differs from ours: what is wrong with it, or "".
    std::string (*verify)(Job&) = nullptr;

    Kind kind = Kind::rung;

    // The hardware that the simulator lacks, if the rung needs any.
    const char* needs_gpu = nullptr;

    // Whether the rung copes with more rows than a grid has. If not, it gets bands: see parts.hpp.
    bool any_height = false;

    // On a GPU the default is the highest rung that takes the job. A CPU has other strengths.
    bool best_on_simulator = false;

    // For a specialist that beats the rungs above it on the few jobs that it takes.
    bool best_if_able = false;

    // For a rung that takes every job, and on a GPU beats the rungs above it on some.
    bool (*best_for)(const Job&) = nullptr;
};

template <class Class, class Job>
Run with_setup(Job& job) {
    return [state = std::make_shared<Class>(job), &job] { state->run(job); };
}

// Every rung of a problem, lowest first.
template <class Job>
std::vector<Rung<Job>>& ladder() {
    static std::vector<Rung<Job>> rungs;
    return rungs;
}

template <class Job>
struct AddRung {
    explicit AddRung(const Rung<Job>& rung) {
        auto& rungs = ladder<Job>();
        auto place = rungs.begin();
        while (place != rungs.end() && place->order <= rung.order) {
            ++place;
        }
        rungs.insert(place, rung);
    }
};

}  // namespace warpbook
