// expect: full marks
// The matrix is of bytes, and a block gathers its coefficients to store them as one run.
#include <cuda_runtime.h>

// clang-format off
__constant__ signed char patch_matrix[16][16] = {
    { 1,  0,  0,  0,    0,  0,  0,  0,    0,  0,  0,  0,    0,  0,  0,  0},
    { 0,  0,  0,  0,    1,  0,  0,  0,    0,  0,  0,  0,    0,  0,  0,  0},
    {-3,  3,  0,  0,   -2, -1,  0,  0,    0,  0,  0,  0,    0,  0,  0,  0},
    { 2, -2,  0,  0,    1,  1,  0,  0,    0,  0,  0,  0,    0,  0,  0,  0},
    { 0,  0,  0,  0,    0,  0,  0,  0,    1,  0,  0,  0,    0,  0,  0,  0},
    { 0,  0,  0,  0,    0,  0,  0,  0,    0,  0,  0,  0,    1,  0,  0,  0},
    { 0,  0,  0,  0,    0,  0,  0,  0,   -3,  3,  0,  0,   -2, -1,  0,  0},
    { 0,  0,  0,  0,    0,  0,  0,  0,    2, -2,  0,  0,    1,  1,  0,  0},
    {-3,  0,  3,  0,    0,  0,  0,  0,   -2,  0, -1,  0,    0,  0,  0,  0},
    { 0,  0,  0,  0,   -3,  0,  3,  0,    0,  0,  0,  0,   -2,  0, -1,  0},
    { 9, -9, -9,  9,    6,  3, -6, -3,    6, -6,  3, -3,    4,  2,  2,  1},
    {-6,  6,  6, -6,   -3, -3,  3,  3,   -4,  4, -2,  2,   -2, -2, -1, -1},
    { 2,  0, -2,  0,    0,  0,  0,  0,    1,  0,  1,  0,    0,  0,  0,  0},
    { 0,  0,  0,  0,    2,  0, -2,  0,    0,  0,  0,  0,    1,  0,  1,  0},
    {-6,  6,  6, -6,   -4, -2,  4,  2,   -3,  3, -3,  3,   -2, -1, -2, -1},
    { 4, -4, -4,  4,    2,  2, -2, -2,    2, -2,  2, -2,    1,  1,  1,  1},
};
// clang-format on

__global__ void find_patches(const unsigned char* image, float* table, int width, int height) {
    __shared__ float staged[128][17];
    const int first = blockIdx.x * 128;
    const int x = (first + threadIdx.x) % width;
    const int y = (first + threadIdx.x) / width;
    const auto f = [&](int i, int j) -> float {
        return image[min(max(j, 0), height - 1) * width + min(max(i, 0), width - 1)];
    };
    float known[16];
    for (int corner = 0; corner < 4; ++corner) {
        const int i = x + corner % 2;
        const int j = y + corner / 2;
        known[corner] = f(i, j);
        known[4 + corner] = (f(i + 1, j) - f(i - 1, j)) / 2;
        known[8 + corner] = (f(i, j + 1) - f(i, j - 1)) / 2;
        known[12 + corner] =
            (f(i + 1, j + 1) - f(i - 1, j + 1) - f(i + 1, j - 1) + f(i - 1, j - 1)) / 4;
    }
    for (int n = 0; n < 16; ++n) {
        float sum = 0;
        for (int k = 0; k < 16; ++k) sum += patch_matrix[n][k] * known[k];
        staged[threadIdx.x][n] = sum;
    }
    __syncthreads();
    for (int n = threadIdx.x; n < 16 * min(128, width * height - first); n += 128) {
        table[16 * first + n] = staged[n / 16][n % 16];
    }
}

void solve(const unsigned char* image, float* table, int width, int height) {
    find_patches<<<(width * height + 127) / 128, 128>>>(image, table, width, height);
}
