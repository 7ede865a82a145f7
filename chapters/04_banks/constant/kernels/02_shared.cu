// The same reads from shared memory. Neighbouring words lie in different banks, so one wavefront
// serves them all, however many there are.

#include "chapters/04_banks/constant/job.hpp"
#include "chapters/04_banks/probe/sum_rows.cuh"

namespace banks::constant {
namespace {

__global__ void read_shared(unsigned* sums, const unsigned* table, int addresses, int rounds) {
    constexpr int count = probed_bytes / sizeof(unsigned);
    __shared__ unsigned words[count];
    for (int i = threadIdx.x; i < count; i += blockDim.x) {
        words[i] = table[i];
    }
    __syncthreads();

    const int lane = threadIdx.x % 32;
    sums[blockIdx.x * blockDim.x + threadIdx.x] = sum_rows(&words[lane % addresses], rounds);
}

void run(Job& job) {
    read_shared<<<job.blocks, probe_threads>>>(job.sums, job.table, job.setting, job.rounds);
}

const AddRung<Job> rung(
    {.order = 2, .name = "shared", .idea = "32 banks serve 32 addresses at once", .run = run});

}  // namespace
}  // namespace banks::constant
