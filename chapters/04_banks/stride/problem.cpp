// What a shared load costs, against its stride and the width of its elements.

#include "chapters/04_banks/stride/problem.hpp"

#include <numeric>

#include "chapters/04_banks/stride/job.hpp"

namespace banks::stride {
namespace {

std::vector<int> strides() {
    std::vector<int> all(34);
    std::iota(all.begin(), all.end(), 0);
    all.push_back(64);
    return all;
}

// A rung is named after its width, as in "8-byte".
warpsim::WarpRequest first_load(const std::string& rung, int stride) {
    return Access{.stride = stride, .width = std::stoi(rung)}.request();
}

int predict(const std::string& rung, int stride) {
    return warpsim::shared_wavefronts(first_load(rung, stride));
}

std::unique_ptr<Demo> demo(const Request& request, bool /*live*/) {
    const std::string& rung = request.variant;
    return make_explorer({.stride = 2, .width = rung.empty() ? 4 : std::stoi(rung)});
}

}  // namespace

const probe::Plan plan{.name = "stride",
                       .title = "The cost of a warp's shared load, in wavefronts",
                       .setting = "stride",
                       .setting_in_full = "stride, in elements",
                       .settings = strides(),
                       .ladder = probe::ladder_of<Job>,
                       .first_load = first_load,
                       .predict = predict,
                       .baseline_rung = "4-byte"};

Problem problem() {
    return probe::problem(plan, list_entries<Job>(), demo);
}

}  // namespace banks::stride
