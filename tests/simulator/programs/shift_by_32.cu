// expect: clean
// prints: 31 32
// The usual mask of "lanes up to mine". C++ leaves a shift by 32 undefined; a card gives 0.
#include <cstdio>

__global__ void rank(int* out) {
    const unsigned up_to_mine = (1u << (threadIdx.x + 1)) - 1;
    out[threadIdx.x] = __popc(__ballot_sync(~0u, 1) & up_to_mine);
}

int main() {
    int* out;
    cudaMallocManaged(&out, 32 * sizeof(int));
    rank<<<1, 32>>>(out);
    cudaDeviceSynchronize();
    printf("%d %d\n", out[30], out[31]);
}
