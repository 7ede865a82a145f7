#include "common/ladder/ceiling.hpp"

#include "common/cuda/device.hpp"
#include "common/cuda/grid.hpp"

namespace warpbook {
namespace {

constexpr int threads = 256;

__global__ void copy_kernel(uint4* to, const uint4* from, std::size_t count) {
    const std::size_t i = std::size_t{blockIdx.x} * threads + threadIdx.x;
    if (i < count) {
        to[i] = from[i];
    }
}

__global__ void fill_kernel(uint4* to, std::size_t count, unsigned word) {
    const std::size_t i = std::size_t{blockIdx.x} * threads + threadIdx.x;
    if (i < count) {
        to[i] = make_uint4(word, word, word, word);
    }
}

// Each thread keeps two loads in flight, and replaces each as it arrives.
template <int block_threads>
__global__ void __launch_bounds__(block_threads)
    add_up_kernel(const uint4* from, std::size_t count, unsigned* sum) {
    constexpr int ahead = 2;
    const std::size_t first = blockIdx.x * block_threads + threadIdx.x;
    const std::size_t stride = gridDim.x * block_threads;
    const auto load = [&](std::size_t i) { return i < count ? from[i] : uint4{}; };
    uint4 next[ahead] = {load(first), load(first + stride)};
    unsigned mine = 0;
#pragma unroll 1
    for (std::size_t i = first; i < count; i += ahead * stride) {
#pragma unroll
        for (int n = 0; n < ahead; ++n) {
            mine += next[n].x + next[n].y + next[n].z + next[n].w;
            next[n] = load(i + (n + ahead) * stride);
        }
    }
    for (int distance = warp_size / 2; distance > 0; distance /= 2) {
        mine += __shfl_down_sync(all_lanes, mine, distance);
    }
    // One atomic a block: thousands on one address would add microseconds at the end.
    __shared__ unsigned of_warp[block_threads / warp_size];
    if (threadIdx.x % warp_size == 0) {
        of_warp[threadIdx.x / warp_size] = mine;
    }
    __syncthreads();
    if (threadIdx.x == 0) {
        for (int warp = 1; warp < block_threads / warp_size; ++warp) {
            mine += of_warp[warp];
        }
        atomicAdd(sum, mine);
    }
}

}  // namespace

void copy_words(void* to, const void* from, std::size_t bytes) {
    const std::size_t count = bytes / sizeof(uint4);
    copy_kernel<<<ceil_div(count, threads), threads>>>(static_cast<uint4*>(to),
                                                       static_cast<const uint4*>(from), count);
}

void fill_words(void* to, std::size_t bytes, unsigned word) {
    const std::size_t count = bytes / sizeof(uint4);
    fill_kernel<<<ceil_div(count, threads), threads>>>(static_cast<uint4*>(to), count, word);
}

void add_up_words(const void* from, std::size_t bytes, unsigned* sum) {
    const std::size_t count = bytes / sizeof(uint4);
    const auto* words = static_cast<const uint4*>(from);
    // Small blocks spread a small input over more SMs.
    constexpr int most_threads = 1024;
    const int resident = 2 * device().multiprocessors;
    if (count > static_cast<std::size_t>(resident) * most_threads) {
        add_up_kernel<most_threads><<<resident, most_threads>>>(words, count, sum);
    } else if (count > 0) {
        add_up_kernel<threads><<<ceil_div(count, threads), threads>>>(words, count, sum);
    }
}

}  // namespace warpbook
