#pragma once

#include <string>
#include <vector>

namespace stencil::morphology {

// One line of the thesis's table, and the rung that repeats it.
struct Variant {
    std::string label;
    std::string rung;
    std::string thesis_ms = {};  // at 1024x768 on a Tesla C1060, as printed; "" if it gives none
    int pixels_per_thread = 4;
    std::string mask = "3x3";
};

struct Experiment {
    std::string name;  // of its recorded table, after "study-"
    std::string title;
    std::vector<Variant> variants;
};

// These stand where a rung's name would.
inline constexpr const char* one_core = "cpu-one-core";
inline constexpr const char* all_cores = "cpu-all-cores";

// Every experiment but the one below.
std::vector<Experiment> experiments();

// Each count of pixels a thread, in each of these arrangements in turn.
Experiment pixels_experiment();

inline constexpr const char* arrangements[] = {"row-adjacent", "row-spaced", "column-adjacent",
                                               "column-spaced"};

}  // namespace stencil::morphology
