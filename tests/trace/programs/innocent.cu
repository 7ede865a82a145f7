// Correct kernels that look like the faults. None may get a finding.

#include <cooperative_groups.h>
#include <cuda_pipeline.h>

#include <initializer_list>

__device__ int tickets;
__device__ int mutex;
__managed__ int managed_total;

__global__ void warp_sum(int* out) {
    __shared__ int cells[64];
    cells[threadIdx.x] = 1;
    for (int step = 16; step > 0; step /= 2) {
        __syncwarp();
        if (threadIdx.x % 32 < step) {
            cells[threadIdx.x] += cells[threadIdx.x + step];
        }
    }
    const auto tile =
        cooperative_groups::tiled_partition<8>(cooperative_groups::this_thread_block());
    __syncthreads();
    cells[threadIdx.x] = 2;
    tile.sync();
    out[64 * blockIdx.x + threadIdx.x] = cells[threadIdx.x ^ 7];
}

__global__ void last_block(int* out) {
    __shared__ bool is_last;
    out[1 + 64 * blockIdx.x + threadIdx.x] = 1;
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) {
        is_last = atomicAdd(&tickets, 1) == gridDim.x - 1;
    }
    __syncthreads();
    if (is_last) {
        atomicAdd(out, out[1 + threadIdx.x] + out[65 + threadIdx.x]);
        if (threadIdx.x == 1) {
            tickets = 0;
        }
    }
}

__global__ void locked(int* out) {
    while (atomicCAS(&mutex, 0, 1) != 0) {
    }
    __threadfence();
    out[0] = out[0] + 1;
    __threadfence();
    atomicExch(&mutex, 0);
}

__global__ void same_value(int* out) {
    out[0] = 1;
}

__global__ void neighbouring_bytes(int* out) {
    reinterpret_cast<char*>(out)[64 * blockIdx.x + threadIdx.x] = threadIdx.x;
}

__global__ void leaves_early(int* out) {
    const int i = 64 * blockIdx.x + threadIdx.x;
    if (threadIdx.x >= 50) {
        out[i] = 0;
        return;
    }
    for (int step = 0; step < 4; ++step) {
        if (threadIdx.x >= 50 >> step) {
            return;
        }
        __syncthreads();
        out[i] = step;
    }
}

__global__ void leaves_after_barrier(int* out) {
    __shared__ int cells[64];
    cells[threadIdx.x] = 1;
    __syncthreads();
    if (threadIdx.x >= 50) {
        return;
    }
    out[64 * blockIdx.x + threadIdx.x] = cells[threadIdx.x + 1];
}

__global__ void library_writes(int* out) {
    __shared__ float sines[64], cosines[64], copies[64];
    static constexpr int most = 3;
    sincosf(threadIdx.x, &sines[threadIdx.x], &cosines[threadIdx.x]);
    memcpy(&copies[threadIdx.x], &sines[threadIdx.x], 4 + out[1000]);
    int* own = new int[2];
    own[1] = copies[threadIdx.x] + cosines[threadIdx.x] + "ab"[threadIdx.x % 2];
    out[64 * blockIdx.x + threadIdx.x] = min(own[1], most);
    delete[] own;
}

// Walking a 2D array through a pointer, or pointing just past a row, is no overrun.
__global__ void flat_walk(int* out) {
    __shared__ int tile[8][8];
    (&tile[0][0])[threadIdx.x] = 1;
    __syncthreads();
    int sum = 0;
    for (const int* cell = tile[threadIdx.x % 8]; cell != &tile[threadIdx.x % 8][8]; ++cell)
        sum += *cell;
    out[64 * blockIdx.x + threadIdx.x] = sum;
}

// What comes from the lanes that have left is thrown away.
__global__ void sum_of_some_lanes(int* out) {
    if (threadIdx.x >= 20) return;
    int sum = 1;
    for (int gap = 16; gap > 0; gap /= 2) {
        const int other = __shfl_down_sync(0xfffff, sum, gap);
        if (threadIdx.x + gap < 20) sum += other;
    }
    out[64 * blockIdx.x + threadIdx.x] = sum;
}

// Each block waits for the next one, which has not begun, and reads what all later ones wrote.
__global__ void chain(int* out) {
    volatile int* flags = out + 100;
    if (threadIdx.x != 0) return;
    while (blockIdx.x < 7 && flags[blockIdx.x + 1] == 0) {
    }
    __threadfence();
    out[blockIdx.x] = out[blockIdx.x + 1] + out[7] + 1;
    __threadfence();
    flags[blockIdx.x] = 1;
}

struct Flags {
    unsigned low : 3, high : 5;
};

__global__ void bit_fields(int* out) {
    __shared__ Flags flags[64];
    flags[threadIdx.x].low = 1;
    flags[threadIdx.x].high = 2;
    out[64 * blockIdx.x + threadIdx.x] = flags[threadIdx.x].low;
}

// All lanes store their sums, but only the one that is whole is read.
__global__ void sums_through_shared(int* out) {
    __shared__ int sums[16];
    if (threadIdx.x >= 16) return;
    int sum = 1;
    for (int gap = 8; gap > 0; gap /= 2) sum += __shfl_down_sync(0xffff, sum, gap);
    sums[threadIdx.x] = sum;
    __syncthreads();
    out[64 * blockIdx.x + threadIdx.x] = sums[0];
}

// One buffer is read while the copy to the other is in flight.
__global__ void two_buffers(int* out) {
    __shared__ int cells[2][64];
    int sum = 0;
    for (int turn = 0; turn <= 3; ++turn) {
        if (turn < 3)
            __pipeline_memcpy_async(&cells[turn % 2][threadIdx.x], &out[512], sizeof(int));
        __pipeline_commit();
        __pipeline_wait_prior(1);
        __syncthreads();
        sum += turn > 0 ? cells[1 - turn % 2][63 - threadIdx.x] : 0;
        __syncthreads();
    }
    out[64 * blockIdx.x + threadIdx.x] = sum;
}

// A tile of two warps orders their accesses, and one fence then speaks for both.
__global__ void last_tile(int* out) {
    out[64 * blockIdx.x + threadIdx.x] = 1;
    cooperative_groups::tiled_partition<64>(cooperative_groups::this_thread_block()).sync();
    if (threadIdx.x != 0) return;
    const int own = out[64 * blockIdx.x + 63];
    __threadfence();
    if (atomicAdd(&out[512], own) == 7) out[513] = out[63];
}

// The lock is tried only when it looks free.
__global__ void look_then_lock(int* out) {
    if (threadIdx.x != 0) return;
    for (;;) {
        if (*static_cast<volatile int*>(out) == 0 && atomicCAS(out, 0, 1) == 0) break;
    }
    __threadfence();
    ++out[1];
    __threadfence();
    atomicExch(out, 0);
}

struct Padded {
    char tag;
    double value;
};

__global__ void padding(const float* row, Padded* records, const int* pinned, int* total) {
    const float4 cells = *reinterpret_cast<const float4*>(row);
    records[0].tag = 1;
    records[0].value = cells.x;
    records[1] = records[0];
    *total = pinned[0];
}

int main() {
    int *out = nullptr, *pinned = nullptr;
    cudaMalloc(&out, 4096);
    for (const auto kernel :
         {warp_sum, last_block, locked, same_value, neighbouring_bytes, leaves_early,
          leaves_after_barrier, library_writes, flat_walk, sum_of_some_lanes, chain, bit_fields,
          sums_through_shared, two_buffers, last_tile, look_then_lock}) {
        cudaMemset(out, 0, 4096);
        kernel<<<8, 64>>>(out);
    }
    float* rows = nullptr;
    Padded* records = nullptr;
    size_t pitch = 0;
    cudaMallocPitch(&rows, &pitch, 12, 2);
    cudaMemset2D(rows, pitch, 0xff, 12, 2);
    cudaMalloc(&records, 2 * sizeof(Padded));
    cudaMallocHost(&pinned, 4);
    *pinned = -1;
    padding<<<1, 1>>>(rows, records, pinned, &managed_total);
    const cudaError_t error = cudaDeviceSynchronize();
    printf("%d %d\n", error, managed_total);
    exit(7);
}
