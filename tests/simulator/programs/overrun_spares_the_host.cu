// expect: out-of-bounds
// prints: the host's numbers are intact
// The kernel writes 1 KB past its array: the program's bug.
// On a card that cannot reach the host's data.
#include <cstdio>
#include <cstdlib>

__global__ void fill(int* values) {
    values[blockIdx.x * blockDim.x + threadIdx.x] = 7;  // here
}

int main() {
    int* device;
    cudaMalloc(&device, 8192 * sizeof(int));
    volatile int* host = static_cast<int*>(calloc(8192, sizeof(int)));
    fill<<<33, 256>>>(device);
    cudaDeviceSynchronize();
    int spoiled = 0;
    for (int i = 0; i < 8192; ++i) spoiled += host[i] != 0;
    printf("the host's numbers are %s\n", spoiled ? "spoiled" : "intact");
}
