// One launch, with no memset before it. A small image is counted in less time than a launch takes,
// so what is left to save is launches and waits.
//
// The kernel cannot simply clear the bins itself: blocks run in any order, and one might add before
// another has cleared. Instead they add into running totals that are zero between launches. The
// last block to add to a total moves it to the output, and leaves a zero for the next launch.

#include "chapters/03_histogram/count/kernels/words.cuh"
#include "chapters/03_histogram/count/occupancy.hpp"
#include "common/cuda/buffer.hpp"
#include "common/cuda/device.hpp"

namespace histogram::count {
namespace {

constexpr int most_threads = 1024;
constexpr int few_threads = 512;

// Where an SM has room for two large blocks, the compiler must keep to the registers that allow it.
#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000
constexpr int large_blocks_per_sm = 2;
#else
constexpr int large_blocks_per_sm = 1;
#endif

// A total counts pixels in its low 48 bits, and the blocks that have added to it in the top 16. So
// one atomic both adds and tells a block whether it was the last, with no fence and no second trip.
// [merge]
constexpr Count one_block = Count{1} << 48;

__device__ void merge(Count* bin, Count* total, unsigned pixels) {
    const Count now = atomicAdd(total, one_block + pixels) + one_block + pixels;
    if (now / one_block == gridDim.x) {
        *bin = now % one_block;
        *total = 0;
    }
}
// [/merge]

// Asks L2 to fetch an address, and does not wait. CUDA C++ has no function for this instruction.
__device__ void prefetch([[maybe_unused]] const void* address) {
#ifndef __WARPSIM__
    asm volatile("prefetch.global.L2 [%0];" : : "l"(address));
#endif
}

// 32 KB of bins suit a block that counts for long. A brief one would spend its life clearing and
// adding them up, so it makes do with a single copy.
template <class Pixel, int threads, bool brief>
__global__ void __launch_bounds__(threads, brief ? 1 : large_blocks_per_sm)
    count_fused(Count* bins, Count* totals, const Pixel* pixels, const uint4* words, Split split) {
    constexpr int per_word = sizeof(uint4) / sizeof(Pixel);
    constexpr int copies = brief ? 1 : warp_size;
    constexpr int ahead = brief ? 1 : 2;
    constexpr int counters = bin_count * copies;
    static_assert(threads >= bin_count);
    __shared__ unsigned lane_bins[counters];

    // Loads run `ahead` of the counting: the first are on their way while the bins are cleared.
    const unsigned first = blockIdx.x * threads + threadIdx.x;
    const std::size_t stride = gridDim.x * threads;
    uint4 next[ahead];
#pragma unroll
    for (int n = 0; n < ahead; ++n) {
        next[n] = first + n * stride < split.words ? words[first + n * stride] : uint4{};
    }
    // Otherwise a block waits for device memory twice: for its pixels, then for the totals.
    if (blockIdx.x == 0 && threadIdx.x < bin_count) {
        prefetch(&totals[threadIdx.x]);
    }
    const std::size_t at = first < split.before ? first : first + split.words * per_word;
    const Pixel loose = first < split.loose ? pixels[at] : Pixel{};
    for (int i = 0; i < counters; i += threads) {
        if (counters % threads == 0 || i + threadIdx.x < counters) {
            lane_bins[i + threadIdx.x] = 0;
        }
    }
    __syncthreads();

    const int copy = threadIdx.x % copies;
    const auto tally = [&](int bin) { atomicAdd(&lane_bins[bin * copies + copy], 1); };
#pragma unroll 1
    for (std::size_t i = first; i < split.words; i += ahead * stride) {
#pragma unroll
        for (int n = 0; n < ahead; ++n) {
            const uint4 word = next[n];
            if (i + (n + ahead) * stride < split.words) {
                next[n] = words[i + (n + ahead) * stride];
            }
            if (n == 0 || i + n * stride < split.words) {
#pragma unroll
                for (int k = 0; k < per_word; ++k) {
                    tally(bin_in<Pixel>(word, k));
                }
            }
        }
    }
    if (first < split.loose) {
        tally(bin_of(loose));
    }
    __syncthreads();

    if (const int bin = threadIdx.x; bin < bin_count) {
        unsigned sum = 0;
#pragma unroll 8  // unrolled in full, as in `banked`, its registers cost the SM a block
        for (int step = 0; step < copies; ++step) {
            sum += lane_bins[bin * copies + (copy ^ step)];
        }
        merge(&bins[bin], &totals[bin], sum);
    }
}

class Fused {
public:
    explicit Fused(const Job& /*job*/) { totals_.fill_bytes(0); }

    void run(Job& job) {
        if (job.floats != nullptr) {
            launch(job.bins, job.floats, split_into_words(job));
        } else {
            launch(job.bins, job.bytes, split_into_words(job));
        }
    }

private:
    template <class Pixel>
    void launch(Count* bins, const Pixel* pixels, Split split) {
        const auto* words = reinterpret_cast<const uint4*>(pixels + split.before);
        const unsigned small_blocks = blocks_for(split.words, few_threads);
        const unsigned blocks = blocks_for(split.words, most_threads);
        const unsigned multiprocessors = device().multiprocessors;
        Count* totals = totals_.data();

        // Blocks are brief if one for each SM, with one word for each thread, covers the image.
        if (small_blocks <= multiprocessors) {
            count_fused<Pixel, few_threads, true>
                <<<small_blocks, few_threads>>>(bins, totals, pixels, words, split);
        } else if (split.words <= multiprocessors * most_threads) {
            count_fused<Pixel, most_threads, true>
                <<<blocks, most_threads>>>(bins, totals, pixels, words, split);
        } else {
            count_fused<Pixel, most_threads, false>
                <<<blocks, most_threads>>>(bins, totals, pixels, words, split);
        }
    }

    DeviceBuffer<Count> totals_{bin_count};
};

const AddRung<Job> rung({.order = 6,
                         .name = "fused",
                         .idea = "one launch: the last block to merge also clears",
                         .prepare = with_setup<Fused>,
                         .any_height = true});
const ShowKernel shown("fused", count_fused<Byte, most_threads, false>,
                       count_fused<float, most_threads, false>, most_threads,
                       sizeof(unsigned[bin_count][warp_size]));

}  // namespace
}  // namespace histogram::count
