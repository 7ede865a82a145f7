// What a constant load costs, against the number of different addresses in the warp.

#include "chapters/04_banks/constant/problem.hpp"

#include <numeric>

#include "chapters/04_banks/constant/job.hpp"

namespace banks::constant {
namespace {

std::vector<int> address_counts() {
    std::vector<int> all(warpsim::warp_lanes);
    std::iota(all.begin(), all.end(), 1);
    return all;
}

warpsim::WarpRequest first_load(const std::string& /*rung*/, int addresses) {
    warpsim::WarpRequest load;
    for (int lane = 0; lane < warpsim::warp_lanes; ++lane) {
        load.address[lane] = lane % addresses * load.width;
    }
    return load;
}

int predict(const std::string& rung, int addresses) {
    const warpsim::WarpRequest load = first_load(rung, addresses);
    return rung == "shared" ? warpsim::shared_wavefronts(load) : warpsim::constant_addresses(load);
}

}  // namespace

const probe::Plan plan{.name = "constant",
                       .title = "The cost of a warp's load, in multiples of a broadcast",
                       .setting = "addresses",
                       .setting_in_full = "different addresses in the warp",
                       .settings = address_counts(),
                       .ladder = probe::ladder_of<Job>,
                       .first_load = first_load,
                       .predict = predict};

Problem problem() {
    return probe::problem(plan, list_entries<Job>(), make_demo);
}

}  // namespace banks::constant
