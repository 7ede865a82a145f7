#pragma once

#include <cstddef>
#include <functional>

namespace warpbook {

// The cores that this process may use, which on a shared server are not all that there are.
std::size_t usable_cores();

// For calls that are few, long and unequal: each thread takes the next i when it is free.
void share_out(std::size_t count, std::size_t threads,
               const std::function<void(std::size_t)>& body);

// Calls body(i) for every i below count, on all cores if there is enough to do. `cost` is roughly
// how many elements one call touches. In both functions, the body must not throw.
void parallel_for(int count, std::size_t cost, const std::function<void(int)>& body);

}  // namespace warpbook
