#include <cuda_runtime.h>

__global__ void count_greys(unsigned* bins, const unsigned char* pixels, int width, int height) {
    // TODO: bring the block's shared bins, and their clearing, from your answer to odd-sizes.

    // TODO: count many pixels in each thread, with the loads coalesced.

    // TODO: bring the merge from the same answer.
}

void solve(unsigned* bins, const unsigned char* pixels, int width, int height) {
    // TODO: prepare the bins, and launch count_greys with far fewer threads than pixels.
}
