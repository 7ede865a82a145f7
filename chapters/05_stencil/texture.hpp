#pragma once

#include <string>

#include "chapters/05_stencil/source.hpp"
#include "common/base/text.hpp"
#include "common/cuda/device.hpp"
#include "common/cuda/handle.hpp"

namespace stencil {

// A 2D texture over an image where it lies. `reads` says how it is addressed and filtered.
inline Texture texture_over(const Source& image, const cudaTextureDesc& reads) {
    cudaResourceDesc memory{};
    memory.resType = cudaResourceTypePitch2D;
    memory.res.pitch2D.devPtr = const_cast<Pixel*>(image.pixels);
    memory.res.pitch2D.desc = cudaCreateChannelDesc<Pixel>();
    memory.res.pitch2D.width = image.size.width;
    memory.res.pitch2D.height = image.size.height;
    memory.res.pitch2D.pitchInBytes = image.pitch;
    Texture texture;
    CUDA_CHECK(cudaCreateTextureObject(texture.receive(), &memory, &reads, nullptr));
    return texture;
}

// The same, with the border rule as its address mode. Wrap and mirror work only on normalised
// coordinates, which run from 0 to 1. On others they silently clamp.
inline Texture texture_with_border(const Source& image, bool normalised) {
    // In the order of Border. The border colour is left at zero.
    constexpr cudaTextureAddressMode modes[] = {cudaAddressModeClamp, cudaAddressModeBorder,
                                                cudaAddressModeWrap, cudaAddressModeMirror};
    cudaTextureDesc reads{};
    reads.addressMode[0] = reads.addressMode[1] = modes[static_cast<int>(image.border)];
    reads.normalizedCoords = normalised;
    return texture_over(image, reads);
}

// Why no such texture can have this size, or "".
inline std::string beyond_a_texture(Extent size) {
    const Extent limit{device_attribute(cudaDevAttrMaxTexture2DLinearWidth),
                       device_attribute(cudaDevAttrMaxTexture2DLinearHeight)};
    if (size.width <= limit.width && size.height <= limit.height) {
        return "";
    }
    return "a 2D texture is at most " + to_string(limit) + ", and this needs " + to_string(size);
}

}  // namespace stencil
