#pragma once

#include "chapters/02_heat/spin/job.hpp"
#include "common/base/text.hpp"
#include "common/cuda/device.hpp"
#include "common/cuda/handle.hpp"

namespace heat::spin {

// One instruction clamps the point, fetches the four cells around it and blends them.
// [sample]
__device__ inline float one_fetch(cudaTextureObject_t plate, float x, float y) {
    return tex2D<float>(plate, x + 0.5f, y + 0.5f);  // a texture's first cell is at (0.5, 0.5)
}
// [/sample]

inline Texture filtered_texture(const cudaResourceDesc& memory) {
    cudaTextureDesc reads{};
    reads.addressMode[0] = cudaAddressModeClamp;
    reads.addressMode[1] = cudaAddressModeClamp;
    reads.filterMode = cudaFilterModeLinear;
    Texture texture;
    CUDA_CHECK(cudaCreateTextureObject(texture.receive(), &memory, &reads, nullptr));
    return texture;
}

template <cudaDeviceAttr most_width, cudaDeviceAttr most_height>
std::string too_large(const Job& job) {
    const Extent limit{device_attribute(most_width), device_attribute(most_height)};
    const bool fits = job.size.width <= limit.width && job.size.height <= limit.height;
    return fits ? "" : "this kind of texture is at most " + to_string(limit);
}

}  // namespace heat::spin
