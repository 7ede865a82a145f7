// expect: host-access
// The host prints a total straight from cudaMalloc's memory. On a GPU that is a segmentation fault.
#include <cstdio>

__global__ void count(int* total) {
    atomicAdd(total, 1);
}

int main() {
    int* total = nullptr;
    cudaMalloc(&total, sizeof(int));
    cudaMemset(total, 0, sizeof(int));
    count<<<2, 32>>>(total);
    cudaDeviceSynchronize();
    std::printf("total %d, want 64\n", *total);  // here
}
