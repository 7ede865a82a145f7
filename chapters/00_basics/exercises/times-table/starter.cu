#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

// TODO: a way to check CUDA's calls, and a kernel.

// All three arrays are in the host's memory.
void solve(float* table, const float* top, const float* side, int width, int height) {
    // TODO
}

int main() {
    const float top[4] = {1, 2, 3, 4};
    const float side[2] = {5, 10};
    float table[8] = {0};
    solve(table, top, side, 4, 2);
    for (int i = 0; i < 8; ++i) {
        printf(i % 4 == 3 ? "%4g\n" : "%4g", table[i]);
    }
    return 0;
}
