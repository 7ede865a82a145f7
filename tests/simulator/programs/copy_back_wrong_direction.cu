// expect: failed-call
// The copy that should fetch the result names the opposite direction, and its status is not read.
#include <cstdio>

__global__ void square(int* values) {
    values[threadIdx.x] = threadIdx.x * threadIdx.x;
}

int main() {
    int *values = nullptr, got[8] = {};
    cudaMalloc(&values, sizeof got);
    square<<<1, 8>>>(values);
    cudaMemcpy(got, values, sizeof got, cudaMemcpyHostToDevice);  // here
    std::printf("got %d, want 49\n", got[7]);
}
