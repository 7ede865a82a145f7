#pragma once

#include <array>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "common/base/extent.hpp"
#include "tools/shared/json.hpp"

// An exercise's rubric.json, as docs/exercises.md describes it.

namespace warpbook::exercise {

// The three things that are marked, in order. Each earns its points only if those before it pass.
enum class Aspect { correct, safe, efficient };
inline constexpr std::array<const char*, 3> aspect_names = {"correct", "safe", "efficient"};

// A bound on one of the trace's counts, summed over every launch of one call of solve; or the goal
// that the grid grows, which has no count.
struct Goal {
    enum class Per {
        call,     // the count itself
        element,  // divided by the width times the height of the size
        ideal,    // divided by the least that the same requests could cost, line by line
        block,    // divided by the number of blocks
        barrier   // divided by the number of barriers that they pass
    };

    std::string count;  // a count of the trace's JSON
    Per per = Per::call;
    std::optional<double> at_least = {};
    std::optional<double> at_most = {};
    std::string advice = {};
    bool at_large_size = false;  // and not at the measured size
    bool grid_grows = false;
};

// How an answer that is wrong on purpose must be marked.
struct ExpectedFailure {
    std::optional<Aspect> aspect = {};  // this one fails, or else any of them
    std::string saying = {};            // and its feedback has these words
};

struct Rubric {
    std::string title;
    std::string kind;  // "write", "debug" or "tune"
    int order = 0;     // within its chapter, easiest first
    std::string problem;
    std::vector<Extent> sizes;         // checked on fresh random inputs
    Extent measured_size;              // counted on an input that never changes
    std::optional<Extent> large_size;  // likewise, but too large to check for findings
    Extent timed_size;                 // on a GPU
    std::array<int, 3> points = {};    // by Aspect
    std::vector<Goal> goals;
    ExpectedFailure starter_fails;

    [[nodiscard]] int max_points() const {
        return std::accumulate(points.begin(), points.end(), 0);
    }
};

// These throw InputError, naming the file and the field.
Rubric read_rubric(const std::string& path);
ExpectedFailure read_expected_failure(const Json& field);

}  // namespace warpbook::exercise
