#pragma once

#include "chapters/04_banks/probe/job.hpp"

namespace banks::constant {

// The setting is the number of different addresses in a warp.
struct Job : ProbeJob {};

}  // namespace banks::constant
