#include "common/ladder/request.hpp"

#include <fmt/core.h>

#include "common/base/text.hpp"
#include "common/cuda/device.hpp"

namespace warpbook {

bool Request::prefers_recording() const {
    const bool needs_a_run = quick || !variant.empty() || !output.empty() || seed != Request{}.seed;
    // With --all, asking for the card would do part of the work that a timeline is to show.
    return !needs_a_run && (on_simulator || (!all && !why_no_device().empty()));
}

void Request::note_unused(const std::vector<std::string>& names, const std::string& why) const {
    for (const std::string& name : names) {
        if (contains(typed, name)) {
            fmt::print(stderr, "{}: {} has no effect here: {}\n", program, name, why);
        }
    }
}

}  // namespace warpbook
