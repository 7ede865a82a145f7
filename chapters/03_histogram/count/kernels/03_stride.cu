// Many pixels a thread. A 16x16 block clears and merges 256 bins to count 256 pixels, which saves
// next to nothing. Here a few blocks stay on the card and stride through the whole image, so each
// merges once. A histogram does not care where a pixel is: the image is just a list.

#include "chapters/03_histogram/count/job.hpp"
#include "chapters/03_histogram/count/occupancy.hpp"

namespace histogram::count {
namespace {

constexpr int threads = 256;

template <class Pixel>
__global__ void count_strided(Count* bins, const Pixel* pixels, std::size_t count) {
    __shared__ unsigned block_bins[bin_count];
    for (int bin = threadIdx.x; bin < bin_count; bin += threads) {
        block_bins[bin] = 0;
    }
    __syncthreads();

    // [count]
    // Neighbouring threads read neighbouring pixels, so a warp's loads coalesce.
    const std::size_t stride = std::size_t{gridDim.x} * threads;
    for (std::size_t i = blockIdx.x * threads + threadIdx.x; i < count; i += stride) {
        atomicAdd(&block_bins[bin_of(pixels[i])], 1);
    }
    __syncthreads();
    // [/count]

    for (int bin = threadIdx.x; bin < bin_count; bin += threads) {
        atomicAdd(&bins[bin], Count{block_bins[bin]});
    }
}

void run(Job& job) {
    const std::size_t count = job.size.area();
    const unsigned blocks = blocks_for(count, threads);
    job.clear_bins();
    if (job.floats != nullptr) {
        count_strided<<<blocks, threads>>>(job.bins, job.floats, count);
    } else {
        count_strided<<<blocks, threads>>>(job.bins, job.bytes, count);
    }
}

const AddRung<Job> rung({.order = 3,
                         .name = "stride",
                         .idea = "a grid-stride loop: many pixels a thread",
                         .run = run,
                         .any_height = true});
const ShowKernel shown("stride", count_strided<Byte>, count_strided<float>, threads,
                       sizeof(unsigned[bin_count]));

}  // namespace
}  // namespace histogram::count
