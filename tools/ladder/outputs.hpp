#pragma once

#include "common/ladder/request.hpp"

namespace warpbook {

// Settles request.format, and throws InputError now for an --output, --json or --html that would
// be refused after a long run. If the output is stdout, all else that is printed goes to stderr.
void prepare_outputs(Request& request);

}  // namespace warpbook
