#include "tools/marker/goals.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace warpbook::exercise {
namespace {

std::string figure(double value) {
    return value >= 1000 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

std::string waste_in_words(const std::string& count, double ratio) {
    const std::string times = figure(ratio);
    if (count.ends_with("wavefronts")) {
        const bool vowel = times[0] == '8' || times == "11" || times == "18";
        const char* access = count == "shared_load_wavefronts" ? "loads" : "stores";
        return ratio == static_cast<int>(ratio)
                   ? fmt::format("is {} {}-way bank conflict", vowel ? "an" : "a", times)
                   : fmt::format(
                         "has bank conflicts: its {} take {} times the wavefronts they need",
                         access, times);
    }
    if (count.ends_with("sectors")) {
        return fmt::format("is uncoalesced: it {} {} times the sectors that its bytes need",
                           count == "global_load_sectors" ? "loads" : "stores", times);
    }
    if (count.ends_with("addresses")) {
        return fmt::format("reads {} different constant addresses in a warp", times);
    }
    return fmt::format("has {} lanes of a warp take turns on one address", times);
}

// Each line is judged by itself, so that many cheap requests cannot hide a costly one.
std::string wasteful_lines(const std::string& count, double most, const Trace& trace) {
    std::string found;
    for (const auto& [line, counts] : trace.lines) {
        const auto cost = counts.find(count);
        const auto ideal = counts.find(ideal_of(count));
        if (cost != counts.end() && ideal != counts.end() && cost->second > most * ideal->second) {
            found += fmt::format("{}line {} {}; the goal is {}", found.empty() ? "" : "\n", line,
                                 waste_in_words(count, cost->second / ideal->second), figure(most));
        }
    }
    return found;
}

std::string missed_bound(const Goal& goal, const Trace& trace, Extent size) {
    const bool each = goal.per == Goal::Per::element;
    const double value = trace.totals.at(goal.count) / (each ? size.area() : 1);
    std::string bound;
    if (goal.at_least && value < *goal.at_least) {
        bound = "at least " + figure(*goal.at_least);
    } else if (goal.at_most && value > *goal.at_most) {
        bound = *goal.at_most == 0 ? "none" : "at most " + figure(*goal.at_most);
    } else {
        return "";
    }
    std::string name = goal.count;
    std::ranges::replace(name, '_', ' ');
    return fmt::format("{}: {}{}; the goal is {}", name, figure(value), each ? " per element" : "",
                       bound);
}

}  // namespace

std::string shortfall(const Goal& goal, const Trace& trace, Extent size) {
    const std::string missed = goal.per == Goal::Per::ideal
                                   ? wasteful_lines(goal.count, goal.at_most.value_or(1), trace)
                                   : missed_bound(goal, trace, size);
    return missed.empty() || goal.advice.empty() ? missed : missed + "\n" + goal.advice;
}

}  // namespace warpbook::exercise
