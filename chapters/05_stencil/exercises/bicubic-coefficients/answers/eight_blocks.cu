// expect: less, saying grows with the input
// A good kernel, but eight blocks do all the work.
#include <cuda_runtime.h>

// The big matrix is this one applied along the rows of the 4x4 pixels, and then down the columns.
__constant__ float cubic[4][4] = {
    {0, 1, 0, 0}, {-0.5f, 0, 0.5f, 0}, {1, -2.5f, 2, -0.5f}, {-0.5f, 1.5f, -1.5f, 0.5f}};

__global__ void find_patches(const unsigned char* image, float* table, int width, int height) {
    for (int p = blockIdx.x * blockDim.x + threadIdx.x; p < width * height;
         p += gridDim.x * blockDim.x) {
        const int x = p % width;
        const int y = p / width;
        float rows[4][4] = {};
        for (int n = 0; n < 16; ++n) {
            const int row = min(max(y + n / 4 - 1, 0), height - 1);
            const float pixel = image[row * width + min(max(x + n % 4 - 1, 0), width - 1)];
            for (int i = 0; i < 4; ++i) rows[n / 4][i] += cubic[i][n % 4] * pixel;
        }
        float a[16] = {};
        for (int n = 0; n < 16; ++n) {
            for (int k = 0; k < 4; ++k) a[n] += cubic[n / 4][k] * rows[k][n % 4];
        }
        float4* entry = reinterpret_cast<float4*>(table) + 4 * p;
        for (int j = 0; j < 4; ++j) {
            entry[j] = make_float4(a[4 * j], a[4 * j + 1], a[4 * j + 2], a[4 * j + 3]);
        }
    }
}

void solve(const unsigned char* image, float* table, int width, int height) {
    find_patches<<<8, 256>>>(image, table, width, height);
}
