// 16 bytes a load. A warp that loads single bytes waits hundreds of cycles for 32 of them; with
// the same wait it can have 512. words.cuh explains the loose pixels at the ends.

#include "chapters/03_histogram/count/kernels/words.cuh"
#include "chapters/03_histogram/count/occupancy.hpp"

namespace histogram::count {
namespace {

constexpr int threads = 256;

template <class Pixel>
__global__ void count_words(Count* bins, const Pixel* pixels, std::size_t word_count,
                            unsigned before, unsigned loose) {
    __shared__ unsigned block_bins[bin_count];
    for (int bin = threadIdx.x; bin < bin_count; bin += threads) {
        block_bins[bin] = 0;
    }
    __syncthreads();

    constexpr int per_word = sizeof(uint4) / sizeof(Pixel);
    const uint4* words = reinterpret_cast<const uint4*>(pixels + before);
    const unsigned first = blockIdx.x * threads + threadIdx.x;
    // [count]
    for (std::size_t i = first; i < word_count; i += gridDim.x * threads) {
        const uint4 word = words[i];
        for (int n = 0; n < per_word; ++n) {
            atomicAdd(&block_bins[bin_in<Pixel>(word, n)], 1);
        }
    }
    if (first < loose) {
        const std::size_t i = first < before ? first : first + word_count * per_word;
        atomicAdd(&block_bins[bin_of(pixels[i])], 1);
    }
    // [/count]
    __syncthreads();

    for (int bin = threadIdx.x; bin < bin_count; bin += threads) {
        atomicAdd(&bins[bin], Count{block_bins[bin]});
    }
}

void run(Job& job) {
    const auto [words, before, loose] = split_into_words(job);
    const unsigned blocks = blocks_for(words, threads);
    job.clear_bins();
    if (job.floats != nullptr) {
        count_words<<<blocks, threads>>>(job.bins, job.floats, words, before, loose);
    } else {
        count_words<<<blocks, threads>>>(job.bins, job.bytes, words, before, loose);
    }
}

const AddRung<Job> rung({.order = 4,
                         .name = "vector",
                         .idea = "16-byte loads",
                         .run = run,
                         .any_height = true,
                         .best_on_simulator = true});
const ShowKernel shown("vector", count_words<Byte>, count_words<float>, threads,
                       sizeof(unsigned[bin_count]));

}  // namespace
}  // namespace histogram::count
