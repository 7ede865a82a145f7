#pragma once

#include "chapters/04_banks/probe/probe.hpp"

namespace banks::constant {

extern const probe::Plan plan;

std::unique_ptr<Demo> make_demo(const Request& request, bool live);

Problem problem();

}  // namespace banks::constant
