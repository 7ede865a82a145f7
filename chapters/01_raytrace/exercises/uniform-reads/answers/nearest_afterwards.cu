// expect: less, saying different constant addresses
// The loop is in step, but then each lane looks up the sphere that it hit.
#include <cuda_runtime.h>

struct Sphere {
    float x, y, z, radius, r, g, b;
};

__constant__ Sphere scene[64];

// Negative if the ray misses.
__device__ float rise_of(Sphere s, int x, int y) {
    const float squared = s.radius * s.radius - (x - s.x) * (x - s.x) - (y - s.y) * (y - s.y);
    return squared > 0 ? sqrtf(squared) : -1;
}

__global__ void trace(uchar3* image, int count, int width, int height) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= width * height) return;
    const int x = i % width - width / 2;
    const int y = i / width - height / 2;
    int nearest = 0;
    float depth = -INFINITY;
    for (int k = 0; k < count; ++k) {
        const float rise = rise_of(scene[k], x, y);
        if (rise > 0 && scene[k].z + rise > depth) {
            depth = scene[k].z + rise;
            nearest = k;
        }
    }
    const Sphere s = scene[nearest];
    const float level = 255 * fmaxf(rise_of(s, x, y), 0) / s.radius;
    image[i] = make_uchar3(level * s.r, level * s.g, level * s.b);
}

void solve(unsigned char* image, const Sphere* spheres, int count, int width, int height) {
    cudaMemcpyToSymbol(scene, spheres, count * sizeof(Sphere), 0, cudaMemcpyDeviceToDevice);
    trace<<<(width * height + 255) / 256, 256>>>(reinterpret_cast<uchar3*>(image), count, width,
                                                 height);
}
