#pragma once

#include "chapters/04_banks/probe/job.hpp"

namespace banks::stride {

// The setting is the stride, in elements.
struct Job : ProbeJob {};

}  // namespace banks::stride
