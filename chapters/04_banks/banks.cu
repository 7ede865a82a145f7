// A matrix transpose, and a first meeting with bank conflicts.
//
// Global memory is fast only along rows, so each block reads rows into a tile in shared memory, and
// writes the tile's columns out as rows. The two kernels differ in one line: the second pads its
// tile. The program times both, checks both against the CPU, and shows the transposed matrix.
//
//   In a window:         ./course example banks
//   With nvcc alone:     nvcc -I . chapters/04_banks/banks.cu && ./a.out
//   Count the conflicts: ./course warpsim trace chapters/04_banks/banks.cu

#include "common/example.hpp"

const int side = 32;         // a block transposes side x side elements
const int block_height = 8;  // with side x block_height threads, so each thread moves four

// Shared memory has 32 banks, and word n lies in bank n % 32. A bank serves one word at a time.
// Here tile[row][column] is in bank `column`, so a warp that reads down a column asks one bank for
// 32 words, and waits 32 turns. That is a bank conflict.
__global__ void transpose_tile(float* out, const float* in, int width, int height) {
    __shared__ float tile[side][side];
    const int left = blockIdx.x * side;
    const int top = blockIdx.y * side;
    const int lane = threadIdx.x;  // the thread's place in its warp

    for (int row = threadIdx.y; row < side; row += block_height) {
        if (left + lane < width && top + row < height) {
            tile[row][lane] = in[(top + row) * width + left + lane];
        }
    }
    __syncthreads();  // each thread goes on to read what others wrote

    for (int column = threadIdx.y; column < side; column += block_height) {
        if (left + column < width && top + lane < height) {
            out[(left + column) * height + top + lane] = tile[lane][column];
        }
    }
}

// One spare word makes each row start a bank further on, so tile[row][column] is in bank
// (row + column) % 32. A column now crosses all 32 banks, and is read in one turn.
__global__ void transpose_padded(float* out, const float* in, int width, int height) {
    __shared__ float tile[side][side + 1];
    const int left = blockIdx.x * side;
    const int top = blockIdx.y * side;
    const int lane = threadIdx.x;  // the thread's place in its warp

    for (int row = threadIdx.y; row < side; row += block_height) {
        if (left + lane < width && top + row < height) {
            tile[row][lane] = in[(top + row) * width + left + lane];
        }
    }
    __syncthreads();  // each thread goes on to read what others wrote

    for (int column = threadIdx.y; column < side; column += block_height) {
        if (left + column < width && top + lane < height) {
            out[(left + column) * height + top + lane] = tile[lane][column];
        }
    }
}

// The input has `height` rows of `width` elements, and the output `width` rows of `height`.
void transpose_on_cpu(float* out, const float* in, int width, int height) {
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            out[x * height + y] = in[y * width + x];
        }
    }
}

// Any numbers would do. These draw the Mandelbrot set on its side, and the transpose stands it up.
void make_matrix(float* matrix, int width, int height) {
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            float a = 0, b = 0;
            int turns = 0;
            for (; turns < 32 && a * a + b * b < 4; ++turns) {
                const float next_a = a * a - b * b + 3.2f * x / width - 2.3f;
                b = 2 * a * b + 2.4f * y / height - 1.2f;
                a = next_a;
            }
            matrix[y * width + x] = turns < 32 ? sqrtf(turns / 32.0f) : 0.02f;
        }
    }
}

void check(const char* kernel, const float* out, const float* expected, int width, int height) {
    for (int i = 0; i < width * height; ++i) {
        if (out[i] != expected[i]) {
            fprintf(stderr, "%s is WRONG at (%d, %d)\n", kernel, i % height, i / height);
            exit(1);
        }
    }
}

int main(int argc, char** argv) {
    int width = on_simulator ? 512 : 2048;
    int height = width * 3 / 4;
    read_size(argc, argv, &width, &height);  // from an argument such as 640x480, if there is one
    const size_t bytes = sizeof(float) * width * height;

    // Make the input, and the answer that the kernels must give.
    float* in = (float*)malloc(bytes);
    float* out = (float*)malloc(bytes);
    float* expected = (float*)malloc(bytes);
    make_matrix(in, width, height);
    transpose_on_cpu(expected, in, width, height);

    float* device_in;
    float* device_out;
    CUDA_CHECK(cudaMalloc(&device_in, bytes));
    CUDA_CHECK(cudaMalloc(&device_out, bytes));
    CUDA_CHECK(cudaMemcpy(device_in, in, bytes, cudaMemcpyHostToDevice));

    // One block for each tile.
    const dim3 block(side, block_height);
    const dim3 grid((width + side - 1) / side, (height + side - 1) / side);
    cudaEvent_t start, stop;
    float milliseconds;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));

    // Without padding. A kernel's first launch pays for loading it, so we time the second.
    transpose_tile<<<grid, block>>>(device_out, device_in, width, height);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaEventRecord(start));
    transpose_tile<<<grid, block>>>(device_out, device_in, width, height);
    CUDA_CHECK(cudaEventRecord(stop));
    CUDA_CHECK(cudaEventSynchronize(stop));
    CUDA_CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
    CUDA_CHECK(cudaMemcpy(out, device_out, bytes, cudaMemcpyDeviceToHost));
    check("transpose_tile", out, expected, width, height);
    print_time("transpose_tile", milliseconds);

    // Wipe the output, or the second kernel could pass its check by doing nothing.
    CUDA_CHECK(cudaMemset(device_out, 0, bytes));

    // With padding.
    transpose_padded<<<grid, block>>>(device_out, device_in, width, height);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaEventRecord(start));
    transpose_padded<<<grid, block>>>(device_out, device_in, width, height);
    CUDA_CHECK(cudaEventRecord(stop));
    CUDA_CHECK(cudaEventSynchronize(stop));
    CUDA_CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
    CUDA_CHECK(cudaMemcpy(out, device_out, bytes, cudaMemcpyDeviceToHost));
    check("transpose_padded", out, expected, width, height);
    print_time("transpose_padded", milliseconds);

    printf("Both kernels match the CPU on %dx%d elements.\n", width, height);
    show_image("banks", device_out, height, width);  // the sides have changed places

    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
    CUDA_CHECK(cudaFree(device_in));
    CUDA_CHECK(cudaFree(device_out));
    free(in);
    free(out);
    free(expected);
    return 0;
}
