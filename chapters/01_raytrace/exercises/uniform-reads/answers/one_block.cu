// expect: less, saying too slow
// Its reads are in step, but one block draws the whole picture.
#include <cuda_runtime.h>

struct Sphere {
    float x, y, z, radius, r, g, b;
};

__constant__ Sphere scene[64];

__device__ uchar3 seen(int count, int x, int y) {
    float depth = -INFINITY;
    float3 colour = make_float3(0, 0, 0);
    for (int k = 0; k < count; ++k) {
        const Sphere s = scene[k];
        const float squared = s.radius * s.radius - (x - s.x) * (x - s.x) - (y - s.y) * (y - s.y);
        if (squared > 0 && s.z + sqrtf(squared) > depth) {
            depth = s.z + sqrtf(squared);
            const float level = 255 * sqrtf(squared) / s.radius;
            colour = make_float3(level * s.r, level * s.g, level * s.b);
        }
    }
    return make_uchar3(colour.x, colour.y, colour.z);
}

__global__ void trace(uchar3* image, int count, int width, int height) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < width * height;
         i += gridDim.x * blockDim.x) {
        image[i] = seen(count, i % width - width / 2, i / width - height / 2);
    }
}

void solve(unsigned char* image, const Sphere* spheres, int count, int width, int height) {
    cudaMemcpyToSymbol(scene, spheres, count * sizeof(Sphere), 0, cudaMemcpyDeviceToDevice);
    trace<<<1, 256>>>(reinterpret_cast<uchar3*>(image), count, width, height);
}
