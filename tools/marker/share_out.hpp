#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <thread>
#include <vector>

namespace warpbook::exercise {

// Calls body(i) for every i below count. The calls are few, long and unequal, so each of `threads`
// threads takes the next i when it is free. The body must not throw.
inline void share_out(std::size_t count, std::size_t threads,
                      const std::function<void(std::size_t)>& body) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::jthread> workers(std::min(threads, count));
    for (std::jthread& worker : workers) {
        worker = std::jthread([&] {
            for (std::size_t i = next++; i < count; i = next++) {
                body(i);
            }
        });
    }
}

}  // namespace warpbook::exercise
