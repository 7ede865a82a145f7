#include "tools/pages/kinds.hpp"

#include <fmt/core.h>

#include "common/base/error.hpp"

namespace warpbook::pages {
namespace {

struct RegionKind {
    std::string_view family;
    std::string_view name;  // the region's first word; empty if the family has only one kind
    Render* render;
    bool in_line = false;
};

constexpr RegionKind kinds[] = {
    {"results", "ladder", render_ladder},
    {"results", "sweep", render_sweep},
    {"results", "table", render_table},
    {"results", "targets", render_targets},
    {"results", "headline", render_headline},
    {"results", "profile", render_profile},
    {"results", "defaults", render_defaults},
    {"results", "chart", render_chart},
    {"figure", "", render_figure, true},
    {"listing", "", render_listing},
    {"output", "", render_output},
    {"count", "", render_count, true},
};

}  // namespace

std::vector<Family> families() {
    std::vector<Family> all;
    for (const RegionKind& kind : kinds) {
        if (all.empty() || all.back().name != kind.family) {
            all.push_back({std::string(kind.family), kind.in_line});
        }
    }
    return all;
}

std::string render(const Region& region, Context& context) {
    std::string names;
    for (const RegionKind& kind : kinds) {
        if (kind.family != region.family) continue;
        if (kind.name.empty()) return kind.render(region, context);
        if (!region.words.empty() && kind.name == region.words.front()) {
            Region rest = region;
            rest.words.erase(rest.words.begin());
            return kind.render(rest, context);
        }
        names += fmt::format(" {}", kind.name);
    }
    throw InputError("'{}:' must be followed by one of:{}", region.family, names);
}

}  // namespace warpbook::pages
