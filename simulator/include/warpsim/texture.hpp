#pragma once

// Reading textures, and reading and writing surfaces. runtime/sampler.cpp is the texture unit.

#include <warpsim/api_templates.hpp>
#include <warpsim/primitives.hpp>

namespace warpsim {

// A texture object or a surface object is the address of one of these.
struct Texture {
    unsigned char* data;
    size_t pitch;
    int width;
    int height;
    int texel_bytes;
    // The size of a texel if a fetch is a plain copy of it, else 0: one for each kind of
    // coordinate.
    int plain_bytes_by_index;
    int plain_bytes_by_position;
    float float_width;
    float float_height;
    cudaChannelFormatDesc format;
    cudaTextureDesc description;
};

inline const Texture& texture_of(unsigned long long handle) {
    return *reinterpret_cast<const Texture*>(handle);
}

}  // namespace warpsim

__WARPSIM_BEGIN_DEVICE

namespace warpsim {

template <class T>
T load(const unsigned char* address) {
    T value;
    __builtin_memcpy(&value, address, sizeof value);
    return value;
}

template <class T>
T fetch(cudaTextureObject_t handle, Lookup lookup, unsigned x, float y) {
    using Part = typename Channel<T>::Type;
    constexpr size_t part_bytes = sizeof(Part);
    Part parts[sizeof(T) / part_bytes];
    __uint128_t channels = __warpsim_texture(handle, lookup, x, y);
    for (Part& part : parts) {
        part = from_word<Part>(channels);
        channels >>= 32;
    }
    return __builtin_bit_cast(T, parts);
}

// Null unless a fetch is a plain copy of a texel inside the image, which is the common case.
inline const unsigned char* plain_texel(const Texture& texture, int index, int bytes) {
    const bool inside = static_cast<unsigned>(index) < static_cast<unsigned>(texture.width);
    return inside && texture.plain_bytes_by_index == bytes
               ? texture.data + size_t{1} * index * bytes
               : nullptr;
}

inline const unsigned char* plain_texel(const Texture& texture, float x, float y, int bytes) {
    const bool inside = x >= 0 && y >= 0 && x < texture.float_width && y < texture.float_height;
    return inside && texture.plain_bytes_by_position == bytes
               ? texture.data + static_cast<int>(y) * texture.pitch + static_cast<int>(x) * bytes
               : nullptr;
}

}  // namespace warpsim

// Only a translated kernel can look into the texture object itself.
template <class T>
T tex1Dfetch(cudaTextureObject_t handle, int index) {
#ifndef __CUDA__
    if (const auto* texel = warpsim::plain_texel(warpsim::texture_of(handle), index, sizeof(T)))
        [[likely]] {
        return warpsim::load<T>(texel);
    }
#endif
    return warpsim::fetch<T>(handle, warpsim::Lookup::by_index, index, 0);
}

template <class T>
T tex2D(cudaTextureObject_t handle, float x, float y) {
#ifndef __CUDA__
    if (const auto* texel = warpsim::plain_texel(warpsim::texture_of(handle), x, y, sizeof(T)))
        [[likely]] {
        return warpsim::load<T>(texel);
    }
#endif
    return warpsim::fetch<T>(handle, warpsim::Lookup::by_position, warpsim::to_word(x), y);
}

template <class T>
T tex1D(cudaTextureObject_t handle, float x) {
    return warpsim::fetch<T>(handle, warpsim::Lookup::along_row, warpsim::to_word(x), 0);
}

template <class T>
void tex1Dfetch(T* result, cudaTextureObject_t handle, int index) {
    *result = tex1Dfetch<T>(handle, index);
}

template <class T>
void tex1D(T* result, cudaTextureObject_t handle, float x) {
    *result = tex1D<T>(handle, x);
}

template <class T>
void tex2D(T* result, cudaTextureObject_t handle, float x, float y) {
    *result = tex2D<T>(handle, x, y);
}

template <class T>
T surf2Dread(cudaSurfaceObject_t handle, int x_bytes, int y,
             cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap, __WARPSIM_SITE) {
    const void* address =
        __warpsim_surface(handle, x_bytes, y, sizeof(T), mode, site.file, site.line);
    return address != nullptr ? warpsim::load<T>(static_cast<const unsigned char*>(address)) : T{};
}

template <class T>
void surf2Dread(T* result, cudaSurfaceObject_t handle, int x_bytes, int y,
                cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap, __WARPSIM_SITE) {
    *result = surf2Dread<T>(handle, x_bytes, y, mode, site);
}

template <class T>
void surf2Dwrite(T value, cudaSurfaceObject_t handle, int x_bytes, int y,
                 cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap, __WARPSIM_SITE) {
    void* address = __warpsim_surface(handle, x_bytes, y, sizeof(T), mode, site.file, site.line);
    if (address != nullptr) {
        __builtin_memcpy(address, &value, sizeof value);
    }
}

template <class T>
T surf1Dread(cudaSurfaceObject_t handle, int x_bytes,
             cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap, __WARPSIM_SITE) {
    return surf2Dread<T>(handle, x_bytes, 0, mode, site);
}

template <class T>
void surf1Dwrite(T value, cudaSurfaceObject_t handle, int x_bytes,
                 cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap, __WARPSIM_SITE) {
    surf2Dwrite(value, handle, x_bytes, 0, mode, site);
}

__WARPSIM_END_DEVICE
