// An erosion, and a first use of a tile with a halo.
//
// Every pixel becomes the darkest of the square around it, so bright shapes shrink, and thin ones
// vanish. One kernel reads each square straight from global memory. The other first loads all that
// its block needs into shared memory. The program times both, checks both against the CPU, and
// shows the picture above its erosion.
//
//   In a window:      ./course example stencil
//   With nvcc alone:  nvcc -I . chapters/05_stencil/stencil.cu && ./a.out

#include "common/example.hpp"

const int radius = 2;  // the square reaches this far each way, so it is 5x5
const int block_width = 32;
const int block_height = 8;

// A block's tile is its own pixels, and around them a halo of those that their squares reach.
const int tile_width = block_width + 2 * radius;
const int tile_height = block_height + 2 * radius;

// The pixel at (x, y), or the nearest one if that is outside the picture.
__host__ __device__ int pixel_at(const unsigned char* image, int x, int y, int width, int height) {
    return image[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

// Squares overlap, so every pixel is read from global memory by 25 threads.
__global__ void erode_direct(unsigned char* out, const unsigned char* in, int width, int height) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) {
        return;
    }
    int darkest = 255;
    for (int dy = -radius; dy <= radius; ++dy) {
        for (int dx = -radius; dx <= radius; ++dx) {
            darkest = min(darkest, pixel_at(in, x + dx, y + dy, width, height));
        }
    }
    out[y * width + x] = darkest;
}

// The block reads each pixel of its tile once, and deals with the picture's edges as it does so.
__global__ void erode_halo(unsigned char* out, const unsigned char* in, int width, int height) {
    __shared__ unsigned char tile[tile_height][tile_width];
    const int left = blockIdx.x * block_width;
    const int top = blockIdx.y * block_height;

    // The tile has more pixels than the block has threads, so some threads load several.
    for (int row = threadIdx.y; row < tile_height; row += block_height) {
        for (int column = threadIdx.x; column < tile_width; column += block_width) {
            tile[row][column] =
                pixel_at(in, left + column - radius, top + row - radius, width, height);
        }
    }
    __syncthreads();  // no thread reads the tile until it is whole

    // Threads beyond the picture's edge had to help with the loading, and may leave only now.
    const int x = left + threadIdx.x;
    const int y = top + threadIdx.y;
    if (x >= width || y >= height) {
        return;
    }
    const int row = threadIdx.y + radius;  // where this thread's own pixel is in the tile
    const int column = threadIdx.x + radius;
    int darkest = 255;
    for (int dy = -radius; dy <= radius; ++dy) {
        for (int dx = -radius; dx <= radius; ++dx) {
            darkest = min(darkest, tile[row + dy][column + dx]);
        }
    }
    out[y * width + x] = darkest;
}

void erode_on_cpu(unsigned char* out, const unsigned char* in, int width, int height) {
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            int darkest = 255;
            for (int dy = -radius; dy <= radius; ++dy) {
                for (int dx = -radius; dx <= radius; ++dx) {
                    darkest = min(darkest, pixel_at(in, x + dx, y + dy, width, height));
                }
            }
            out[y * width + x] = darkest;
        }
    }
}

// Beads that grow from left to right, on a net of thin wires, under specks of white noise.
void make_image(unsigned char* image, int width, int height) {
    srand(1);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const int dx = x % 48 - 24;  // from the middle of the nearest bead
            const int dy = y % 48 - 24;
            const bool on_bead = hypotf(dx, dy) < 4 + 20.0f * x / width;
            const bool on_wire = abs(dx) <= 1 || abs(dy) <= 1;
            const int grey = on_bead || on_wire ? 225 - 2 * (dx + dy) / 3 : 20 + 50 * y / height;
            image[y * width + x] = rand() % 25 == 0 ? 255 : grey;
        }
    }
}

void check(const char* kernel, const unsigned char* out, const unsigned char* expected, int width,
           int height) {
    for (int i = 0; i < width * height; ++i) {
        if (out[i] != expected[i]) {
            fprintf(stderr, "%s is WRONG at (%d, %d)\n", kernel, i % width, i / width);
            exit(1);
        }
    }
}

int main(int argc, char** argv) {
    int width = on_simulator ? 384 : 960;
    int height = on_simulator ? 144 : 432;
    read_size(argc, argv, &width, &height);  // from an argument such as 640x480, if there is one
    const int pixels = width * height;

    // Make the input, and the answer that the kernels must give.
    unsigned char* in = (unsigned char*)malloc(pixels);
    unsigned char* out = (unsigned char*)malloc(pixels);
    unsigned char* expected = (unsigned char*)malloc(pixels);
    make_image(in, width, height);
    erode_on_cpu(expected, in, width, height);

    unsigned char* device_in;
    unsigned char* device_out;
    CUDA_CHECK(cudaMalloc(&device_in, pixels));
    CUDA_CHECK(cudaMalloc(&device_out, pixels));
    CUDA_CHECK(cudaMemcpy(device_in, in, pixels, cudaMemcpyHostToDevice));

    const dim3 block(block_width, block_height);
    const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    cudaEvent_t start, stop;
    float milliseconds;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));

    // Direct reads. A kernel's first launch pays for loading it, so we time the second.
    erode_direct<<<grid, block>>>(device_out, device_in, width, height);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaEventRecord(start));
    erode_direct<<<grid, block>>>(device_out, device_in, width, height);
    CUDA_CHECK(cudaEventRecord(stop));
    CUDA_CHECK(cudaEventSynchronize(stop));
    CUDA_CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
    CUDA_CHECK(cudaMemcpy(out, device_out, pixels, cudaMemcpyDeviceToHost));
    check("erode_direct", out, expected, width, height);
    print_time("erode_direct", milliseconds);

    // Wipe the output, or the second kernel could pass its check by doing nothing.
    CUDA_CHECK(cudaMemset(device_out, 0, pixels));

    // Through a tile. Expect a modest gain at best: the card's cache also catches repeated reads.
    erode_halo<<<grid, block>>>(device_out, device_in, width, height);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaEventRecord(start));
    erode_halo<<<grid, block>>>(device_out, device_in, width, height);
    CUDA_CHECK(cudaEventRecord(stop));
    CUDA_CHECK(cudaEventSynchronize(stop));
    CUDA_CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
    CUDA_CHECK(cudaMemcpy(out, device_out, pixels, cudaMemcpyDeviceToHost));
    check("erode_halo", out, expected, width, height);
    print_time("erode_halo", milliseconds);
    printf("Both kernels match the CPU on %dx%d pixels.\n", width, height);

    // Show before and after, as one picture of twice the height.
    unsigned char* device_both;
    CUDA_CHECK(cudaMalloc(&device_both, 2 * pixels));
    CUDA_CHECK(cudaMemcpy(device_both, device_in, pixels, cudaMemcpyDeviceToDevice));
    CUDA_CHECK(cudaMemcpy(device_both + pixels, device_out, pixels, cudaMemcpyDeviceToDevice));
    show_image("stencil", device_both, width, 2 * height);

    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
    CUDA_CHECK(cudaFree(device_in));
    CUDA_CHECK(cudaFree(device_out));
    CUDA_CHECK(cudaFree(device_both));
    free(in);
    free(out);
    free(expected);
    return 0;
}
