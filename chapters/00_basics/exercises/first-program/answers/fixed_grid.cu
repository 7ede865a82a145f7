// expect: less, saying never written
// Its grid is large enough only for the small sizes.
#include <cuda_runtime.h>
#include <stdlib.h>

void check(cudaError_t error) {
    if (error != cudaSuccess) exit(1);
}

__global__ void convert(float* fahrenheit, const float* celsius, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        fahrenheit[i] = 1.8f * celsius[i] + 32;
    }
}

void solve(float* fahrenheit, const float* celsius, int count) {
    const size_t bytes = count * sizeof(float);
    float* device_celsius;
    float* device_fahrenheit;
    check(cudaMalloc(&device_celsius, bytes));
    check(cudaMalloc(&device_fahrenheit, bytes));
    check(cudaMemcpy(device_celsius, celsius, bytes, cudaMemcpyHostToDevice));
    const int threads = 256;
    const int blocks = 64;
    convert<<<blocks, threads>>>(device_fahrenheit, device_celsius, count);
    check(cudaGetLastError());
    check(cudaMemcpy(fahrenheit, device_fahrenheit, bytes, cudaMemcpyDeviceToHost));
    check(cudaFree(device_celsius));
    check(cudaFree(device_fahrenheit));
}
