// expect: clean
// prints: received
// Warps of one block all make progress on a card, so the first may wait for the second.
#include <cstdio>

__global__ void hand_over(int* flag) {
    if (threadIdx.x == 0) {
        while (atomicAdd(flag, 0) == 0) {
        }
        printf("received\n");
    }
    if (threadIdx.x == 32) atomicExch(flag, 1);
}

int main() {
    int* flag;
    cudaMalloc(&flag, sizeof(int));
    cudaMemset(flag, 0, sizeof(int));
    hand_over<<<1, 64>>>(flag);
    cudaDeviceSynchronize();
}
