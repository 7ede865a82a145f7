#pragma once

#include "chapters/02_heat/flow/job.hpp"
#include "chapters/02_heat/plate.hpp"
#include "common/ladder/problem.hpp"

namespace heat::flow {

inline constexpr int default_steps = 90;

extern const Option<int> steps_option;
extern const Option<bool> unstable_option;

Physics physics_for(const Request& request);

// The temperatures after `steps` steps, computed on the CPU.
std::vector<float> reference(const Plate& plate, Physics physics, int steps);

std::unique_ptr<Trial> make_trial(Plate plate, Physics physics, int steps);
std::unique_ptr<Demo> make_demo(const Request& request, bool live);

Problem problem();

}  // namespace heat::flow
