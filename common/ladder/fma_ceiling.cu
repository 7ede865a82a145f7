#include <memory>

#include "common/cuda/buffer.hpp"
#include "common/cuda/grid.hpp"
#include "common/ladder/ceiling.hpp"

namespace warpbook {
namespace {

constexpr int threads = 256;
constexpr int chains = 8;  // independent, so that no multiply-add waits for the one before

// Counts up by multiply-adds. `one` is a parameter so that the compiler cannot do the sum itself.
__global__ void count_by_fma(float one, int rounds, unsigned* blocks_right) {
    float counts[chains];
    for (int chain = 0; chain < chains; ++chain) {
        counts[chain] = chain + threadIdx.x;
    }
#pragma unroll 32
    for (int round = 0; round < rounds; ++round) {
        for (float& count : counts) {
            count = fmaf(count, one, 1.0f);
        }
    }
    bool right = true;
    for (int chain = 0; chain < chains; ++chain) {
        right = right && counts[chain] == chain + threadIdx.x + rounds;
    }
    if (__syncthreads_and(right) != 0 && threadIdx.x == 0) {
        atomicAdd(blocks_right, 1U);
    }
}

}  // namespace

Entry fma_ceiling(std::size_t count) {
    const std::size_t all_rounds = ceil_div(count, threads * chains);
    // With fewer than 64 rounds, a block would spend much of its time on starting and checking.
    const unsigned blocks = min(ceil_div(all_rounds, 64), std::size_t{8192});
    const int rounds = ceil_div(all_rounds, blocks);
    const auto blocks_right = std::make_shared<DeviceBuffer<unsigned>>(1);
    Entry entry{"fma", "as many multiply-adds", Kind::ceiling};
    entry.prepare = [=]() -> Run {
        blocks_right->fill_bytes(0);
        return [=] { count_by_fma<<<blocks, threads>>>(1, rounds, blocks_right->data()); };
    };
    entry.verify = [=] { return blocks_right->download()[0] == blocks ? "" : "a count is wrong"; };
    return entry;
}

}  // namespace warpbook
