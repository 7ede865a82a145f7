#pragma once

#include <map>
#include <string>
#include <vector>

// What the marker needs of the tracer's JSON report.

namespace warpbook::exercise {

// Every count of a launch, "launches" and "blocks" among them.
const std::vector<std::string>& count_names();

// For "shared_load_wavefronts" and the six other costs, "shared_load_ideal"; else "".
std::string ideal_of(const std::string& count);

using Counts = std::map<std::string, double>;

struct Finding {
    std::string kind;
    std::string place;  // "answer.cu:14: race"
    std::string message;
    std::string fix;
    int line = 0;
};

struct Trace {
    Counts totals;
    Counts busiest_launch;          // with the most requests; it also has the "threads" of a block
    std::map<int, Counts> lines;    // by line number, summed over the launches
    std::vector<Finding> findings;  // the likeliest cause of the others comes first
    std::string first_kernel;       // or "" if none was launched

    // Every CUDA call and launch that failed, whether or not the answer looked at its status.
    std::vector<Finding> failed_calls;
};

// Throws InputError if the text is no whole report.
Trace read_trace(const std::string& json);

}  // namespace warpbook::exercise
