// Lane n of every warp reads element n * stride of a shared array, over and over. The rungs differ
// only in the width of the element.

#include "chapters/04_banks/probe/sum_rows.cuh"
#include "chapters/04_banks/stride/job.hpp"

namespace banks::stride {
namespace {

template <class T>
__global__ void read_strided(unsigned* sums, const T* table, int stride, int rounds) {
    // [body]
    constexpr int count = table_bytes / sizeof(T);
    __shared__ T cells[count];
    for (int i = threadIdx.x; i < count; i += blockDim.x) {
        cells[i] = table[i];
    }
    __syncthreads();

    const int lane = threadIdx.x % 32;
    sums[blockIdx.x * blockDim.x + threadIdx.x] = sum_rows(&cells[lane * stride], rounds);
    // [/body]
}

template <class T>
void run(Job& job) {
    const T* table = reinterpret_cast<const T*>(job.table);
    read_strided<T><<<job.blocks, probe_threads>>>(job.sums, table, job.setting, job.rounds);
}

const AddRung<Job> one({.order = 1,
                        .name = "1-byte",
                        .idea = "four elements share a word, and do not conflict",
                        .run = run<unsigned char>});
const AddRung<Job> two({.order = 2,
                        .name = "2-byte",
                        .idea = "two elements share a word",
                        .run = run<unsigned short>});
const AddRung<Job> four({.order = 3,
                         .name = "4-byte",
                         .idea = "one element a bank: odd strides are free",
                         .run = run<unsigned>});
const AddRung<Job> eight({.order = 4,
                          .name = "8-byte",
                          .idea = "two banks an element, half a warp at a time",
                          .run = run<uint2>});
const AddRung<Job> sixteen({.order = 5,
                            .name = "16-byte",
                            .idea = "four banks an element, a quarter of a warp at a time",
                            .run = run<uint4>});

}  // namespace
}  // namespace banks::stride
