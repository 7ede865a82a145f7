#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

// Every CUDA call returns a status. This ends the program, and says why, if the call failed.
#define CUDA_CHECK(call) check_cuda((call), #call, __LINE__)

void check_cuda(cudaError_t error, const char* call, int line) {
    if (error != cudaSuccess) {
        fprintf(stderr, "line %d: %s: %s\n", line, call, cudaGetErrorString(error));
        exit(1);
    }
}

__global__ void convert(float* fahrenheit, const float* celsius, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        fahrenheit[i] = 1.8f * celsius[i] + 32;
    }
}

// Both arrays are in the host's memory.
void solve(float* fahrenheit, const float* celsius, int count) {
    const size_t bytes = count * sizeof(float);
    float* device_celsius;
    float* device_fahrenheit;
    CUDA_CHECK(cudaMalloc(&device_celsius, bytes));
    CUDA_CHECK(cudaMalloc(&device_fahrenheit, bytes));

    CUDA_CHECK(cudaMemcpy(device_celsius, celsius, bytes, cudaMemcpyHostToDevice));

    const int threads = 256;
    const int blocks = (count + threads - 1) / threads;
    convert<<<blocks, threads>>>(device_fahrenheit, device_celsius, count);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(fahrenheit, device_fahrenheit, bytes, cudaMemcpyDeviceToHost));

    CUDA_CHECK(cudaFree(device_celsius));
    CUDA_CHECK(cudaFree(device_fahrenheit));
}

int main() {
    const float celsius[4] = {0, 20, 37, 100};
    float fahrenheit[4] = {0};
    solve(fahrenheit, celsius, 4);
    for (int i = 0; i < 4; ++i) {
        printf("%g C is %g F\n", celsius[i], fahrenheit[i]);
    }
    return 0;
}
