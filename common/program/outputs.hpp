#pragma once

#include "common/program/chapter.hpp"

namespace warpbook {

// Settles options.format, and throws InputError now for an --output, --json or --html that would
// be refused after a long run. If the output is stdout, all else that is printed goes to stderr.
void prepare_outputs(Options& options);

}  // namespace warpbook
