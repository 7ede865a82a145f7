#pragma once

#include "chapters/04_banks/probe/probe.hpp"

namespace banks::constant {

extern const probe::Plan plan;

std::unique_ptr<warpbook::Demo> make_demo(const warpbook::Request& request, bool live);

warpbook::Problem problem();

}  // namespace banks::constant
