// expect: clean
// prints: largest 127
// The usual way to build an atomic from atomicCAS: a plain read supplies the first guess, and the
// loop corrects it if it is stale. The result is right whatever the read sees.
#include <cstdio>

__device__ void raise_to(float* place, float value) {
    int* bits = reinterpret_cast<int*>(place);
    for (int seen = *bits; __int_as_float(seen) < value;) {
        const int before = atomicCAS(bits, seen, __float_as_int(value));
        if (before == seen) break;
        seen = before;
    }
}

__global__ void largest(float* best) {
    raise_to(best, blockIdx.x * blockDim.x + threadIdx.x);
}

int main() {
    float* best;
    cudaMallocManaged(&best, sizeof(float));
    *best = 0;
    largest<<<2, 64>>>(best);
    cudaDeviceSynchronize();
    printf("largest %g\n", *best);
}
