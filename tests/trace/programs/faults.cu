// Each line that ends in the name of a finding must get it, and no other line may get any.

#include <cooperative_groups.h>
#include <cuda_pipeline.h>

#include <cassert>
#include <cstdint>
#include <initializer_list>

__constant__ int table[8];
__device__ int counts[8];
int on_host[64];

__global__ void no_barrier(int* out) {
    __shared__ int cells[64];
    cells[threadIdx.x] = 1;
    out[64 * blockIdx.x + threadIdx.x] = cells[63 - threadIdx.x];  // race
}

__global__ void increment_without_atomic(int* out) {
    out[out[1 + threadIdx.x]] += 1;  // race
}

__global__ void between_warps(int* out) {
    __shared__ int cells[64];
    cells[threadIdx.x] = 1;
    __syncwarp();
    out[threadIdx.x] = cells[threadIdx.x ^ 32];  // race
}

__global__ void within_warp(int* out) {
    __shared__ volatile int cells[64];
    cells[threadIdx.x] = 1;
    __syncwarp(threadIdx.x % 32 < 16 ? 0xffff : 0xffff0000);
    out[threadIdx.x] = cells[threadIdx.x ^ 16];  // race
}

__global__ void no_second_barrier(int* out) {
    __shared__ int cells[64];
    for (int i = 0; i < 2; ++i) {
        cells[threadIdx.x] = i;
        __syncthreads();
        out[threadIdx.x] = cells[63 - threadIdx.x];  // race
    }
}

__global__ void between_blocks(int* out) {
    out[threadIdx.x] = blockIdx.x;  // race
}

__global__ void clear_then_add(int* out) {
    __shared__ int sum;
    if (threadIdx.x == 0) {
        sum = 0;
    }
    atomicAdd(&sum, out[0]);  // race
}

__global__ void last_block_without_fence(int* out) {
    if (threadIdx.x == 0) {
        out[1 + blockIdx.x] = 1;
        if (atomicAdd(&out[0], 1) == 1) {
            out[3] = out[1] + out[2];  // race
        }
    }
}

__global__ void bytes_of_a_word(int* out) {
    if (threadIdx.x == 0 && blockIdx.x == 0) {
        out[0] = 1;
    } else if (threadIdx.x == 1 && blockIdx.x == 0) {
        out[1] = reinterpret_cast<char*>(out)[3];  // race
    }
}

__global__ void unset_in_second_block(int* out) {
    extern __shared__ int dynamic[];
    __shared__ int cells[64];
    if (blockIdx.x == 0) {
        cells[threadIdx.x] = dynamic[threadIdx.x] = 1;
    }
    out[64 * blockIdx.x + threadIdx.x] = cells[threadIdx.x];     // uninitialized-read
    out[64 * blockIdx.x + threadIdx.x] += dynamic[threadIdx.x];  // uninitialized-read
}

__global__ void bins_not_cleared(int* out) {
    __shared__ int bins[64];
    atomicAdd(&bins[out[threadIdx.x]], 1);  // uninitialized-read
}

__global__ void unset(const int* half_set, const int* copy, const int* managed, int* out) {
    out[threadIdx.x] = half_set[threadIdx.x];  // uninitialized-read
    out[threadIdx.x] = copy[threadIdx.x];      // uninitialized-read
    out[threadIdx.x] = copy[threadIdx.x / 2];
    out[threadIdx.x] = managed[threadIdx.x];  // uninitialized-read
    out[threadIdx.x] = managed[0];
}

__global__ void overruns(int* out) {
    extern __shared__ int dynamic[];
    __shared__ int first[64], second[4096];
    const int i = threadIdx.x;
    int& mine = out[64 * blockIdx.x + i];
    first[i + 1] = 0;      // out-of-bounds
    second[i - 1] = 0;     // out-of-bounds
    second[4033 + i] = 0;  // out-of-bounds
    dynamic[i + 1] = 0;    // out-of-bounds
    mine = table[i % 9];   // out-of-bounds
    mine = out[1024 + i];  // out-of-bounds
    mine = out[-50000];    // out-of-bounds
    mine = counts[i % 9];  // out-of-bounds
}

__global__ void left_of_first_pixel(int* out) {
    const int i = 64 * blockIdx.x + threadIdx.x;
    out[512 + i] = out[i] - out[i - 1];  // out-of-bounds
}

template <int which>
__global__ void bad_pointer(int* pointer) {
    if (which == 0) {
        pointer[threadIdx.x] = 0;  // out-of-bounds
    } else if (which == 1) {
        atomicMax(pointer, 1);  // out-of-bounds
    } else if (which == 2) {
        pointer[threadIdx.x] += 1;  // out-of-bounds
    } else if (which == 3) {
        memset(pointer, 0, threadIdx.x + 4);  // out-of-bounds
    } else if (which == 4) {
        pointer[threadIdx.x] = 1;  // out-of-bounds
    } else {
        pointer[threadIdx.x] = 2;  // out-of-bounds
    }
}

__global__ void misaligned(int* out) {
    *reinterpret_cast<int4*>(out + 2) = int4{};  // misaligned
}

__global__ void two_barriers(int* out) {
    if (threadIdx.x < 32) {
        __syncthreads();  // divergent-barrier
    } else {
        __syncthreads();
    }
    out[0] = 0;
}

__global__ void barrier_in_bounds_check(int* out) {
    if (threadIdx.x < 50) {
        __syncthreads();  // divergent-barrier
    }
    out[64 * blockIdx.x + threadIdx.x] = 0;
}

__global__ void uneven_loop(int* out) {
    for (int i = threadIdx.x; i < 100; i += 64) {
        __syncthreads();  // divergent-barrier
    }
    out[64 * blockIdx.x + threadIdx.x] = 0;
}

__global__ void half_shuffle(int* out) {
    if (threadIdx.x < 16) {
        out[threadIdx.x] = __shfl_sync(0xffffffff, 1, 0);  // divergent-barrier
    }
    __syncthreads();
}

__global__ void between_tiles(int* out) {
    __shared__ int cells[128];
    cells[threadIdx.x] = 1;
    cooperative_groups::tiled_partition<64>(cooperative_groups::this_thread_block()).sync();
    out[threadIdx.x] = cells[threadIdx.x ^ 32];
    out[threadIdx.x] += cells[threadIdx.x ^ 64];  // race
}

__global__ void half_a_tile(int* out) {
    const auto block = cooperative_groups::this_thread_block();
    if (threadIdx.x < 96) {
        cooperative_groups::tiled_partition<64>(block).sync();  // divergent-barrier
    }
    block.sync();
}

__global__ void one_batch_too_few(int* out) {
    __shared__ int cells[2][64];
    for (int i = 0; i < 2; ++i) {
        __pipeline_memcpy_async(&cells[i][threadIdx.x], &out[512], sizeof(int));
        __pipeline_commit();
    }
    __pipeline_wait_prior(1);
    __syncthreads();
    const int first = cells[0][threadIdx.x];
    const int second = cells[1][63 - threadIdx.x];  // missing-sync
    out[64 * blockIdx.x + threadIdx.x] = first + second + cells[1][threadIdx.x];
}

__global__ void never_committed(int* out) {
    __shared__ int cells[64];
    __pipeline_memcpy_async(&cells[threadIdx.x], &out[512], sizeof(int));
    __pipeline_wait_prior(0);
    cells[threadIdx.x] = 1;  // missing-sync
}

__global__ void barrier_before_wait(int* out) {
    __shared__ int cells[64];
    __pipeline_memcpy_async(&cells[threadIdx.x], &out[512], sizeof(int));
    __pipeline_commit();
    __syncthreads();
    __pipeline_wait_prior(0);
    out[64 * blockIdx.x + threadIdx.x] = cells[threadIdx.x ^ 1];  // race
}

__global__ void endless(int* out) {
    while (atomicAdd(out, 0) == 0) {  // step-limit
    }
}

__device__ int recurse(int depth) {  // kernel-failure
    return depth < 0 ? 0 : recurse(depth + 1) + 1;
}
__global__ void overflow(int* out) {
    out[0] = recurse(0);
}

__global__ void divide(int* out) {
    out[0] = out[1] / out[2];  // kernel-failure
}

__global__ void asserts(int* out) {
    assert(out[0] == 1);  // kernel-failure
}

int* fresh_device() {
    int* out = nullptr;
    cudaDeviceReset();
    cudaMalloc(&out, 4096);
    cudaMemset(out, 0, 4096);
    return out;
}

int main() {
    for (const auto kernel :
         {between_warps, within_warp, no_second_barrier, between_blocks, clear_then_add,
          last_block_without_fence, bytes_of_a_word, unset_in_second_block, overruns, two_barriers,
          uneven_loop, half_shuffle, endless, overflow, divide, asserts}) {
        const bool one_block =
            kernel == between_warps || kernel == within_warp || kernel == no_second_barrier;
        kernel<<<one_block ? 1 : 2, 64, 256>>>(fresh_device());
    }
    for (const auto kernel :
         {no_barrier, increment_without_atomic, bins_not_cleared, left_of_first_pixel,
          barrier_in_bounds_check, one_batch_too_few, never_committed, barrier_before_wait}) {
        kernel<<<2, 64>>>(fresh_device());
    }
    between_tiles<<<1, 128>>>(fresh_device());
    half_a_tile<<<1, 128>>>(fresh_device());
    misaligned<<<1, 1>>>(fresh_device());

    int *out = fresh_device(), *half_set = nullptr, *copy = nullptr, *managed = nullptr;
    cudaMalloc(&half_set, 256);
    cudaMalloc(&copy, 256);
    cudaMallocManaged(&managed, 256);
    cudaMemset(half_set, 0, 128);
    cudaMemcpy(copy, half_set, 256, cudaMemcpyDeviceToDevice);
    managed[0] = -1;
    unset<<<1, 64>>>(half_set, copy, managed, out);

    int on_stack[64] = {};
    cudaFree(out);
    bad_pointer<0><<<1, 64>>>(out);
    bad_pointer<1><<<1, 64>>>(nullptr);
    fresh_device();
    bad_pointer<2><<<1, 64>>>(on_stack);
    fresh_device();
    bad_pointer<3><<<1, 64>>>(reinterpret_cast<int*>(std::uintptr_t{0xdead} << 48));
    fresh_device();
    bad_pointer<4><<<1, 64>>>(on_host);
    fresh_device();
    bad_pointer<5><<<1, 64>>>(new int[64]);
    abort();
}
