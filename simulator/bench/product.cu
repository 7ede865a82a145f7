// What the tracer is timed on: the textbook's tiled matrix product. Its argument is the side.

#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int tile = 16;

__global__ void multiply(float* c, const float* a, const float* b, int n) {
    __shared__ float a_tile[tile][tile];
    __shared__ float b_tile[tile][tile];
    const int x = threadIdx.x;
    const int y = threadIdx.y;
    const int column = blockIdx.x * tile + x;
    const int row = blockIdx.y * tile + y;
    float sum = 0;
    for (int first = 0; first < n; first += tile) {
        a_tile[y][x] = a[row * n + first + x];
        b_tile[y][x] = b[(first + y) * n + column];
        __syncthreads();
        for (int k = 0; k < tile; ++k) sum += a_tile[y][k] * b_tile[k][x];
        __syncthreads();
    }
    c[row * n + column] = sum;
}

int main(int count, char** arguments) {
    const int n = count > 1 ? std::atoi(arguments[1]) : 32;
    const size_t bytes = sizeof(float) * n * n;
    std::vector<float> host(n * n, 1);
    float *a = nullptr, *b = nullptr, *c = nullptr;
    for (float** matrix : {&a, &b, &c}) cudaMalloc(matrix, bytes);
    cudaMemcpy(a, host.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(b, host.data(), bytes, cudaMemcpyHostToDevice);
    multiply<<<dim3(n / tile, n / tile), dim3(tile, tile)>>>(c, a, b, n);
    cudaMemcpy(host.data(), c, bytes, cudaMemcpyDeviceToHost);
    return host.back() == static_cast<float>(n) ? 0 : 1;
}
