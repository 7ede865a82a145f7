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
    // Put CUDA_CHECK(...) round every call of a CUDA function.

    // TODO 1: allocate two arrays of count floats on the device, with cudaMalloc.

    // TODO 2: copy celsius into one of them, with cudaMemcpy.

    // TODO 3: launch convert on the two device arrays, and check cudaGetLastError().

    // TODO 4: copy the results into fahrenheit.

    // TODO 5: free both device arrays, with cudaFree.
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
