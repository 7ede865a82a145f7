#include "tools/marker/goals.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/base/text.hpp"

namespace warpbook::exercise {
namespace {

// A card has from 20 to 150 multiprocessors, and a block runs on one of them.
constexpr int blocks_for_a_card = 60;
constexpr int least_growing_blocks = 8;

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

std::string count_in_words(std::string count) {
    if (count == "shared_data_bytes") {
        return "bytes of data that pass from one thread to another through shared memory";
    }
    if (count == "constant_data_bytes") return "different bytes read from constant memory";
    if (count == "texture_data_bytes") return "different bytes read through a texture";
    std::ranges::replace(count, '_', ' ');
    return count;
}

std::string missed_bound(const Goal& goal, const Measurement& measurement) {
    const Counts& totals = measurement.trace.totals;
    double value = totals.at(goal.count);
    const char* unit = "";
    if (goal.per == Goal::Per::element) {
        value /= static_cast<double>(measurement.size.area());
        unit = " per element";
    } else if (goal.per == Goal::Per::block) {
        value /= totals.at("blocks");
        unit = " per block";
    } else if (goal.per == Goal::Per::barrier) {
        value /= std::max(1.0, totals.at("barriers"));
        unit = " per barrier";
    }
    std::string bound;
    if (goal.at_least && value < *goal.at_least) {
        bound = "at least " + figure(*goal.at_least);
    } else if (goal.at_most && value > *goal.at_most) {
        bound = *goal.at_most == 0 ? "none" : "at most " + figure(*goal.at_most);
    } else {
        return "";
    }
    return fmt::format("{}: {}{}{}; the goal is {}", count_in_words(goal.count), figure(value),
                       unit, goal.at_large_size ? " at size " + to_string(measurement.size) : "",
                       bound);
}

// A grid that fills a card already need not grow: its threads can stride over the input.
std::string stunted_grid(const Measurement& measured, const Measurement& large) {
    const Counts& before = measured.trace.busiest_launch;
    const Counts& launch = large.trace.busiest_launch;
    const double blocks = launch.at("blocks");
    // A launch lasts as long as its busiest block, so blocks with nothing to do add nothing.
    const double busy = launch.at("requests") / std::max(1.0, launch.at("busiest_block_requests"));
    std::string fault;
    if (has_small_grid(large.trace) &&
        (blocks < least_growing_blocks ||
         large.trace.totals.at("blocks") < 1.5 * large.blocks_at_a_quarter)) {
        fault = fmt::format("the grid has only {} block{}, which leaves most of a card idle",
                            blocks, blocks == 1 ? "" : "s");
    } else if (busy < std::min<double>(blocks, blocks_for_a_card) / 3) {
        fault = fmt::format("one of the {} blocks does {:.0f}% of the work, while the others wait",
                            blocks, 100 / std::max(1.0, busy));
    } else if (blocks == before.at("blocks") && launch.at("threads") >= 4 * before.at("threads")) {
        fault = "the block has grown and the grid has not, as if the two were swapped";
    } else {
        return "";
    }
    return fmt::format(
        "at size {} {}; the goal is a grid that grows with the input, or a fixed one of {} busy "
        "blocks or more",
        to_string(large.size), fault, blocks_for_a_card);
}

}  // namespace

bool has_small_grid(const Trace& trace) {
    return trace.busiest_launch.at("blocks") < blocks_for_a_card;
}

std::string shortfall(const Goal& goal, const Measurement& measured, const Measurement& large) {
    const Measurement& chosen = goal.at_large_size ? large : measured;
    std::string missed;
    if (goal.grid_grows) {
        missed = stunted_grid(measured, large);
    } else if (goal.per == Goal::Per::ideal) {
        missed = wasteful_lines(goal.count, goal.at_most.value_or(1), chosen.trace);
    } else {
        missed = missed_bound(goal, chosen);
    }
    return missed.empty() || goal.advice.empty() ? missed : missed + "\n" + goal.advice;
}

}  // namespace warpbook::exercise
