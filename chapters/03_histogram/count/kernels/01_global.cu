// One thread a pixel, adding straight into global memory. `++bins[b]` is a read and then a write,
// and two threads that both read 7 would both write 8; atomicAdd makes them take turns.

#include "chapters/03_histogram/count/job.hpp"
#include "chapters/03_histogram/count/occupancy.hpp"

namespace histogram::count {
namespace {

constexpr int threads = 256;

// [kernel]
template <class Pixel>
__global__ void count_global(Count* bins, const Pixel* pixels, std::size_t count) {
    const std::size_t i = std::size_t{blockIdx.x} * threads + threadIdx.x;
    if (i < count) {
        atomicAdd(&bins[bin_of(pixels[i])], Count{1});
    }
}
// [/kernel]

void run(Job& job) {
    const std::size_t count = job.size.area();
    const unsigned blocks = ceil_div(count, threads);
    job.clear_bins();
    if (job.floats != nullptr) {
        count_global<<<blocks, threads>>>(job.bins, job.floats, count);
    } else {
        count_global<<<blocks, threads>>>(job.bins, job.bytes, count);
    }
}

const AddRung<Job> rung({.order = 1,
                         .name = "global",
                         .idea = "one global atomic a pixel",
                         .run = run,
                         .any_height = true});
const ShowKernel shown("global", count_global<Byte>, count_global<float>, threads, 0);

}  // namespace
}  // namespace histogram::count
