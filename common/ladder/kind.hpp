#pragma once

namespace warpbook {

// A rival is a library's answer to the same problem. A ceiling only moves the same bytes, or does
// the same arithmetic, to show what the hardware allows.
enum class Kind { rung, rival, ceiling };

}  // namespace warpbook
