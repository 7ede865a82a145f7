// expect: failed-call
// prints: 1000 wrong
// The upload has its direction wrong, so the kernel reads fresh memory. If that holds NaN,
// it passes the commonest self-check, "is the difference greater than a tolerance?".
#include <cmath>
#include <cstdio>

__global__ void twice(float* values) {
    values[threadIdx.x] *= 2;
}

int main() {
    constexpr int count = 1000;
    float host[count];
    for (float& value : host) value = 21;
    float* device;
    cudaMalloc(&device, sizeof host);
    cudaMemcpy(device, host, sizeof host, cudaMemcpyDeviceToHost);  // here
    twice<<<1, count>>>(device);
    cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
    int wrong = 0;
    for (float value : host) wrong += std::fabs(value - 42) > 1e-3f;
    printf("%d wrong\n", wrong);
}
