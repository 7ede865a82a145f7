#pragma once

#include "chapters/02_heat/flow/job.hpp"
#include "chapters/02_heat/plate.hpp"
#include "common/ladder/problem.hpp"

namespace heat::flow {

inline constexpr int default_steps = 90;

extern const warpbook::Option<int> steps_option;
extern const warpbook::Option<bool> unstable_option;

Physics physics_for(const warpbook::Request& request);

// The temperatures after `steps` steps, computed on the CPU.
std::vector<float> reference(const Plate& plate, Physics physics, int steps);

std::unique_ptr<warpbook::Trial> make_trial(Plate plate, Physics physics, int steps);
std::unique_ptr<warpbook::Demo> make_demo(const warpbook::Request& request, bool live);

warpbook::Problem problem();

}  // namespace heat::flow
