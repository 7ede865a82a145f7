#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/exercise/problem.hpp"
#include "tools/marker/runner/trace.hpp"
#include "tools/shared/scratch_folder.hpp"

// Builds an answer and runs it, each time in a process of its own under limits. Nothing here
// judges. Several Programs may be at work at once, on different threads.

namespace warpbook::exercise {

struct Confinement {
    bool sandboxed = false;   // an answer has no network, and no files but the system's
    bool declined = false;    // the user asked for none
    std::string reason = {};  // why there is none, with the fix
};

// Tries it, once.
const Confinement& confinement();

// How the simulator runs a call. A card ignores this.
enum class Trial {
    check,       // every launch is checked and counted
    follow,      // and its data is followed through the memory spaces
    count,       // it is only counted, which is fast enough for a million elements
    long_count,  // the same, with more processor time
    skip,        // launches do nothing, so whatever comes out is the host's work
};

// What came of one call of solve.
struct Outcome {
    // Why there is no result, as a sentence for the student, or "": it crashed, ran out of time,
    // memory or output, exited early, left a CUDA error, or has the wrong parameters.
    std::string failure = {};
    bool too_slow = false;  // the failure is that it ran out of time or steps

    // The first CUDA call or launch that failed, with its place and the reason; or "". That is no
    // failure if the answer cleared the error, but it is the likely cause of a wrong output.
    std::string failed_call = {};

    // How the host's code handled the data, which is the kernels' job, as a sentence; or "".
    std::string host_work = {};

    // That a whole program left device memory allocated, as a sentence; or "".
    std::string leak = {};

    // By argument: the array as the call left it. Empty for scratch arrays and numbers, and all
    // empty after a failure.
    std::vector<std::vector<std::uint8_t>> arrays = {};

    // The tracer's report, even after a failure if there is one. Files are named as the student
    // knows them.
    std::optional<Trace> trace = {};

    std::string printed = {};  // the start of what the answer printed, to show and never to judge
    double median_ms = 0;      // on a GPU
};

// The tracer's own reports of a call, by source line. Both are "" if it was stopped before it wrote
// them.
struct Explanation {
    std::string text;
    std::string page;  // HTML
};

class Program {
public:
    enum class Target { tracer, gpu };

    // Compiles a copy of the answer's text. Messages call it `shown_name`.
    Program(const std::string& source, const std::string& shown_name, Target target);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    // The compiler's complaint, or "" if the program can be run.
    [[nodiscard]] const std::string& build_failure() const { return build_failure_; }

    // Throws Failure only if the machine is at fault, never for what the answer does.
    // With a `failing_call` of N, the Nth allocation, copy or launch is made to fail.
    [[nodiscard]] Outcome run(const Call& call, Trial trial = Trial::check,
                              int failing_call = 0) const;

    // For a program that was built for the tracer, and that compiled.
    [[nodiscard]] Explanation explain(const Call& call, Trial trial) const;

private:
    ScratchFolder folder_;
    std::string shown_name_;
    Target target_;
    std::string build_failure_;
};

// The nvcc that WARPBOOK_NVCC names, or "". ./course sets it where there is a working card.
std::string gpu_compiler();

}  // namespace warpbook::exercise
