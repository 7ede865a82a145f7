#include "chapters/05_stencil/bicubic/job.hpp"
#include "common/cuda/check.hpp"

namespace stencil::bicubic {
namespace {

// Most slopes in a photograph are a few levels a pixel, and would not show without a gain.
__device__ Pixel shade(float value) {
    return to_pixel(128 + 4 * value);
}

__global__ void paint_channels(uchar4* picture, const float* table, int pixels, int channels,
                               int3 shown) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < pixels) {
        const float* entry = table + static_cast<std::size_t>(i) * channels;
        picture[i] =
            make_uchar4(shade(entry[shown.x]), shade(entry[shown.y]), shade(entry[shown.z]), 255);
    }
}

}  // namespace

void paint_table(uchar4* picture, const TableJob& job) {
    // Of a patch, the terms that bend it: those of u^2, v^2 and u^2 v^2.
    const int3 shown = job.channels == gradient_channels ? make_int3(0, 1, 2) : make_int3(2, 8, 10);
    const int pixels = job.in.size.width * job.in.size.height;
    paint_channels<<<ceil_div(pixels, 256), 256>>>(picture, job.table, pixels, job.channels, shown);
    CUDA_CHECK(cudaGetLastError());
}

}  // namespace stencil::bicubic
