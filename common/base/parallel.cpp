#include "common/base/parallel.hpp"

#include <algorithm>
#include <thread>
#include <vector>

namespace warpbook {

void parallel_for(int count, std::size_t cost, const std::function<void(int)>& body) {
    // Starting a thread takes about as long as touching this many elements.
    constexpr std::size_t worth_a_thread = 1 << 18;
    static const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
    const std::size_t parts = std::clamp<std::size_t>(count * cost / worth_a_thread, 1, cores);

    const auto run_part = [&](std::size_t part) {
        for (std::size_t i = count * part / parts; i < count * (part + 1) / parts; ++i) {
            body(static_cast<int>(i));
        }
    };
    std::vector<std::jthread> threads;
    for (std::size_t part = 1; part < parts; ++part) {
        threads.emplace_back(run_part, part);
    }
    run_part(0);
}

}  // namespace warpbook
