#pragma once

#include <cstddef>
#include <functional>

namespace warpbook {

// Calls body(i) for every i below count, on all cores if there is enough to do. `cost` is roughly
// how many elements one call touches. The body must not throw.
void parallel_for(int count, std::size_t cost, const std::function<void(int)>& body);

}  // namespace warpbook
