// The lanes of a warp read `addresses` different words of constant memory. It has no banks: it
// broadcasts one word at a time, so even neighbouring words take turns.

#include "chapters/04_banks/constant/job.hpp"
#include "chapters/04_banks/probe/sum_rows.cuh"
#include "common/cuda/check.hpp"

namespace banks::constant {
namespace {

// Small enough to stay in the constant cache, so that no miss is timed.
// [kernel]
__constant__ unsigned words[probed_bytes / sizeof(unsigned)];

__global__ void read_constant(unsigned* sums, int addresses, int rounds) {
    const int lane = threadIdx.x % 32;
    sums[blockIdx.x * blockDim.x + threadIdx.x] = sum_rows(&words[lane % addresses], rounds);
}
// [/kernel]

struct Constant {
    explicit Constant(const Job& job) {
        CUDA_CHECK(cudaMemcpyToSymbol(words, job.table, probed_bytes, 0, cudaMemcpyDeviceToDevice));
    }

    void run(Job& job) const {
        read_constant<<<job.blocks, probe_threads>>>(job.sums, job.setting, job.rounds);
    }
};

const AddRung<Job> rung({.order = 1,
                         .name = "constant",
                         .idea = "one address at a time",
                         .prepare = with_setup<Constant>});

}  // namespace
}  // namespace banks::constant
