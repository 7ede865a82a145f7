// expect: full marks
// One device array serves as both input and output.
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
    float* values;
    check(cudaMalloc((void**)&values, bytes));
    check(cudaMemcpy(values, celsius, bytes, cudaMemcpyHostToDevice));
    convert<<<(count + 127) / 128, 128>>>(values, values, count);
    check(cudaGetLastError());
    check(cudaDeviceSynchronize());
    check(cudaMemcpy(fahrenheit, values, bytes, cudaMemcpyDeviceToHost));
    check(cudaFree(values));
}
