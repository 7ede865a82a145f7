// expect: less, saying does not compile
// nvcc refuses a helper without __device__.
#include <cuda_runtime.h>

struct Sphere {
    float x, y, z;
    float radius;
    float r, g, b;
};

float sq(float v) {
    return v * v;
}
__global__ void trace(unsigned char* image, const Sphere* spheres, int count, int width,
                      int height) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column >= width || row >= height) {
        return;
    }

    // TODO: replace the black with what this pixel's ray sees, each channel from 0 to 255.
    float best = -1e30f;
    float3 colour = make_float3(0, 0, 0);
    for (int i = 0; i < count; i++) {
        float dx = (column - width / 2) - spheres[i].x;
        float dy = (row - height / 2) - spheres[i].y;
        float R = spheres[i].radius;
        if (sq(dx) + sq(dy) < R * R) {
            float dz = sqrt(R * R - dx * dx - dy * dy);
            if (spheres[i].z + dz > best) {
                best = spheres[i].z + dz;
                colour.x = floor(255 * spheres[i].r * dz / R);
                colour.y = floor(255 * spheres[i].g * dz / R);
                colour.z = floor(255 * spheres[i].b * dz / R);
            }
        }
    }

    unsigned char* pixel = image + 3 * (row * width + column);
    pixel[0] = static_cast<unsigned char>(colour.x);
    pixel[1] = static_cast<unsigned char>(colour.y);
    pixel[2] = static_cast<unsigned char>(colour.z);
}

void solve(unsigned char* image, const Sphere* spheres, int count, int width, int height) {
    const dim3 block(16, 16);
    const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    trace<<<grid, block>>>(image, spheres, count, width, height);
}
