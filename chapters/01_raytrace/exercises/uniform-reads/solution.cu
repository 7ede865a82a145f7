#include <cuda_runtime.h>

struct Sphere {
    float x, y, z;
    float radius;
    float r, g, b;
};

constexpr int capacity = 64;
__constant__ Sphere scene[capacity];

// The nearest surface that a ray has met so far.
struct Hit {
    float depth;
    float3 colour;  // each channel from 0 to 255
};

// Returns the nearer of hit and the place where the ray at (x, y) meets the sphere.
__device__ Hit try_sphere(Hit hit, Sphere sphere, int x, int y) {
    const float dx = x - sphere.x;
    const float dy = y - sphere.y;
    const float squared = sphere.radius * sphere.radius - dx * dx - dy * dy;
    if (squared > 0) {
        const float rise = sqrtf(squared);
        if (sphere.z + rise > hit.depth) {
            hit.depth = sphere.z + rise;
            const float level = 255 * rise / sphere.radius;
            hit.colour = make_float3(level * sphere.r, level * sphere.g, level * sphere.b);
        }
    }
    return hit;
}

__global__ void trace(unsigned char* image, int count, int width, int height) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column >= width || row >= height) {
        return;
    }
    const int x = column - width / 2;
    const int y = row - height / 2;

    Hit hit = {-INFINITY, make_float3(0, 0, 0)};
    // The index is the same in every lane, so each read is one broadcast. The constant cache
    // would serve 32 different addresses one after another.
    for (int i = 0; i < count; ++i) {
        hit = try_sphere(hit, scene[i], x, y);
    }

    unsigned char* pixel = image + 3 * (row * width + column);
    pixel[0] = static_cast<unsigned char>(hit.colour.x);
    pixel[1] = static_cast<unsigned char>(hit.colour.y);
    pixel[2] = static_cast<unsigned char>(hit.colour.z);
}

void solve(unsigned char* image, const Sphere* spheres, int count, int width, int height) {
    cudaMemcpyToSymbol(scene, spheres, count * sizeof(Sphere), 0, cudaMemcpyDeviceToDevice);
    const dim3 block(32, 8);
    const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    trace<<<grid, block>>>(image, count, width, height);
}
