// expect: failed-call
// One block is asked to hold a thread for each of 2000 elements, and nothing checks the launch.
#include <cstdio>

__global__ void number(int* values) {
    values[threadIdx.x] = threadIdx.x;
}

int main() {
    constexpr int count = 2000;
    int *values = nullptr, got[count] = {};
    cudaMalloc(&values, sizeof got);
    cudaMemset(values, 0, sizeof got);
    number<<<1, count>>>(values);  // here
    cudaMemcpy(got, values, sizeof got, cudaMemcpyDeviceToHost);
    std::printf("last %d, want 1999\n", got[count - 1]);
}
