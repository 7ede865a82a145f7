#pragma once

// clang's errors about the host and the device, in words that a beginner can act on.

#include <string>
#include <vector>

namespace warpsim {

enum class Origin { user, library, warpsim };

// A note that follows an error, and whose code it points to.
struct Remark {
    std::string text;
    Origin origin;
};

// `name` is the first thing that the error quotes. Empty if the error is best left as it is.
std::string advice_for(const std::string& error, const std::string& name,
                       const std::vector<Remark>& notes);

}  // namespace warpsim
