// One thread a pixel. Every weight and every neighbour comes from global memory, and every read
// goes through the border rule. It is the only rung that takes every job.

#include "chapters/05_stencil/filter/choice.hpp"
#include "chapters/05_stencil/filter/kernels/sums.cuh"

namespace stencil::filter {
namespace {

template <class Number>
__global__ void filter_direct(const unsigned char* in, unsigned char* out, int width, int height,
                              int pitch, Border border, const Number* weights, int mask_width,
                              int mask_height, Number divisor, bool sobel) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) {
        return;
    }
    const int left = x - mask_width / 2;
    const int top = y - mask_height / 2;
    if (sobel) {
        unsigned char window[9];
        for (int k = 0; k < 9; ++k) {
            window[k] = pixel_at(in, width, height, pitch, border, left + k % 3, top + k / 3);
        }
        out[y * pitch + x] = sobel_length(window, 3);
        return;
    }
    Number sum = 0;
    for (int j = 0; j < mask_height; ++j) {
        for (int i = 0; i < mask_width; ++i) {
            sum += weights[j * mask_width + i] *
                   pixel_at(in, width, height, pitch, border, left + i, top + j);
        }
    }
    out[y * pitch + x] = to_pixel(sum, divisor);
}

template <class Number>
struct Direct {
    explicit Direct(const Job& job) : weights(upload_as<Number>(job.weights.grid)) {}

    void run(const Job& job) const {
        const auto& [in, out, mask] = job;
        const dim3 block(32, 8);
        filter_direct<Number><<<grid_for(in.size, block), block>>>(
            in.pixels, out, in.size.width, in.size.height, in.pitch, in.border, weights.data(),
            mask.size.width, mask.size.height, mask.divisor, mask.op == Op::sobel);
    }

    DeviceBuffer<Number> weights;
};

const AddRung<Job> rung({.order = 1,
                         .name = "direct",
                         .idea = "pixels and weights from global memory",
                         .prepare = with_int_or_double<Direct>,
                         .best_for = [](const Job& job) { return is_fastest("direct", job); }});

}  // namespace
}  // namespace stencil::filter
