// A bank for each lane. Shared memory has 32 banks, and serves different words of one bank in turn.
// With one set of bins, bin b lies in bank b % 32, and 32 random pixels put three or four lanes in
// the busiest. With 32 sets laid out [bin][lane], lane n only ever touches bank n.

#include "chapters/03_histogram/count/kernels/words.cuh"
#include "chapters/03_histogram/count/occupancy.hpp"

namespace histogram::count {
namespace {

// The bins take 32 KB, so few blocks fit on an SM. They must be large to fill it with threads.
constexpr int threads = 1024;

template <class Pixel>
__global__ void __launch_bounds__(threads)
    count_banked(Count* bins, const Pixel* pixels, std::size_t word_count, unsigned before,
                 unsigned loose) {
    __shared__ unsigned lane_bins[bin_count][warp_size];
    const int lane = threadIdx.x % warp_size;
    for (int bin = threadIdx.x / warp_size; bin < bin_count; bin += threads / warp_size) {
        lane_bins[bin][lane] = 0;
    }
    __syncthreads();

    constexpr int per_word = sizeof(uint4) / sizeof(Pixel);
    const uint4* words = reinterpret_cast<const uint4*>(pixels + before);
    const unsigned first = blockIdx.x * threads + threadIdx.x;
    // [count]
    // Still atomic: lane n of every warp in the block shares column n.
    for (std::size_t i = first; i < word_count; i += gridDim.x * threads) {
        const uint4 word = words[i];
        for (int n = 0; n < per_word; ++n) {
            atomicAdd(&lane_bins[bin_in<Pixel>(word, n)][lane], 1);
        }
    }
    if (first < loose) {
        const std::size_t i = first < before ? first : first + word_count * per_word;
        atomicAdd(&lane_bins[bin_of(pixels[i])][lane], 1);
    }
    // [/count]
    __syncthreads();

    // [merge]
    // A thread adds up a row. Each lane starts at its own column, or all would meet in one bank.
    for (int bin = threadIdx.x; bin < bin_count; bin += threads) {
        unsigned sum = 0;
        for (int step = 0; step < warp_size; ++step) {
            sum += lane_bins[bin][lane ^ step];
        }
        atomicAdd(&bins[bin], Count{sum});
    }
    // [/merge]
}

void run(Job& job) {
    const auto [words, before, loose] = split_into_words(job);
    const unsigned blocks = blocks_for(words, threads);
    job.clear_bins();
    if (job.floats != nullptr) {
        count_banked<<<blocks, threads>>>(job.bins, job.floats, words, before, loose);
    } else {
        count_banked<<<blocks, threads>>>(job.bins, job.bytes, words, before, loose);
    }
}

const AddRung<Job> rung({.order = 5,
                         .name = "banked",
                         .idea = "bins for each lane, in a bank of its own",
                         .run = run,
                         .any_height = true});
const ShowKernel shown("banked", count_banked<Byte>, count_banked<float>, threads,
                       sizeof(unsigned[bin_count][warp_size]));

}  // namespace
}  // namespace histogram::count
