// expect: less, saying failed-call
// It checks no call.
#include <cuda_runtime.h>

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
    cudaMalloc(&device_celsius, bytes);
    cudaMalloc(&device_fahrenheit, bytes);
    cudaMemcpy(device_celsius, celsius, bytes, cudaMemcpyHostToDevice);
    const int threads = 256;
    const int blocks = (count + threads - 1) / threads;
    convert<<<blocks, threads>>>(device_fahrenheit, device_celsius, count);
    cudaMemcpy(fahrenheit, device_fahrenheit, bytes, cudaMemcpyDeviceToHost);
    cudaFree(device_celsius);
    cudaFree(device_fahrenheit);
}
