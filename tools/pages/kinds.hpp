#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/pages/recording.hpp"
#include "tools/pages/region.hpp"
#include "tools/pages/terminal.hpp"

namespace warpbook::pages {

inline constexpr const char* charts_folder = "docs/results/charts";

// What regions are made from, and what they leave behind. Paths are relative to the course.
struct Context {
    std::string root;
    Recording recording;
    std::string page = {};                           // the one being filled
    std::map<std::string, std::string> charts = {};  // path and SVG
    const Terminal* terminal = nullptr;  // where the page's commands have run, if they are run
};

// Every kind of region is a function of this shape, and a line of the list in kinds.cpp. It throws
// InputError for a region that is badly written, and NotRecorded for one that cannot be filled.
using Render = std::string(const Region&, Context&);

Render render_ladder, render_sweep, render_table;         // tables.cpp
Render render_targets, render_defaults, render_headline;  // tables.cpp
Render render_profile;                                    // profile.cpp
Render render_chart;                                      // charts.cpp
Render render_figure;                                     // figures.cpp
Render render_listing;                                    // listing.cpp
Render render_output, render_count;                       // output.cpp

std::vector<Family> families();
std::string render(const Region& region, Context& context);

}  // namespace warpbook::pages
