// expect: less, saying global store sectors
// A thread draws a whole row, so the lanes of a warp store far apart.
#include <cuda_runtime.h>

struct Sphere {
    float x, y, z, radius, r, g, b;
};

__device__ uchar3 seen(const Sphere* spheres, int count, int x, int y) {
    float depth = -INFINITY;
    float3 colour = make_float3(0, 0, 0);
    for (int k = 0; k < count; ++k) {
        const Sphere s = spheres[k];
        const float squared = s.radius * s.radius - (x - s.x) * (x - s.x) - (y - s.y) * (y - s.y);
        if (squared > 0 && s.z + sqrtf(squared) > depth) {
            depth = s.z + sqrtf(squared);
            const float level = 255 * sqrtf(squared) / s.radius;
            colour = make_float3(level * s.r, level * s.g, level * s.b);
        }
    }
    return make_uchar3(colour.x, colour.y, colour.z);
}

__global__ void trace(uchar3* image, const Sphere* spheres, int count, int width, int height) {
    const int y = blockIdx.x * blockDim.x + threadIdx.x;
    if (y >= height) return;
    for (int x = 0; x < width; ++x) {
        image[y * width + x] = seen(spheres, count, x - width / 2, y - height / 2);
    }
}

void solve(unsigned char* image, const Sphere* spheres, int count, int width, int height) {
    trace<<<(height + 31) / 32, 32>>>(reinterpret_cast<uchar3*>(image), spheres, count, width,
                                      height);
}
