// Arrays, and the making of texture and surface objects.

#include <algorithm>
#include <cstdint>
#include <warpsim/texture.hpp>

#include "handles.hpp"
#include "heap.hpp"
#include "limits.hpp"
#include "status.hpp"

// Rows follow each other without padding.
struct cudaArray {
    unsigned char* data;
    cudaChannelFormatDesc format;
    size_t width;
    size_t height;
    size_t pitch;
};

using namespace warpsim;
using Arrays = Handles<cudaArray>;
using Textures = Handles<Texture>;

namespace {

// Zero for a format that the hardware lacks: it has 1, 2 or 4 channels, all of one size.
size_t texel_bytes(cudaChannelFormatDesc format) {
    const int bits = format.x;
    const bool size_exists =
        format.f == cudaChannelFormatKindFloat
            ? bits == 32
            : format.f != cudaChannelFormatKindNone && (bits == 8 || bits == 16 || bits == 32);
    const bool one_or_two = (format.y == 0 || format.y == bits) && format.z == 0 && format.w == 0;
    const bool four = format.y == bits && format.z == bits && format.w == bits;
    return size_exists && (one_or_two || four) ? (bits + format.y + format.z + format.w) / 8 : 0;
}

// Null unless the rectangle lies inside the array.
unsigned char* corner(cudaArray_const_t array, size_t x_bytes, size_t y, size_t row_bytes,
                      size_t rows) {
    const bool inside = Arrays::is_live(array) && x_bytes <= array->pitch &&
                        row_bytes <= array->pitch - x_bytes && y <= array->height &&
                        rows <= array->height - y;
    return inside ? array->data + y * array->pitch + x_bytes : nullptr;
}

// Calls copy(x_bytes, y, bytes so far, bytes in this row) for each row that a run of bytes touches.
template <class Copy>
cudaError_t copy_by_rows(cudaArray_const_t array, size_t x_bytes, size_t y, size_t bytes,
                         Copy copy) {
    cudaError_t error = require(corner(array, x_bytes, y, 1, 1) != nullptr);
    for (size_t done = 0; done < bytes && error == cudaSuccess; x_bytes = 0, ++y) {
        const size_t part = std::min(bytes - done, array->pitch - x_bytes);
        error = copy(x_bytes, y, done, part);
        done += part;
    }
    return error;
}

// Describes any resource as if it were an array.
cudaError_t view_as_array(const cudaResourceDesc& resource, cudaArray& view) {
    if (resource.resType == cudaResourceTypeArray) {
        if (!Arrays::is_live(resource.res.array.array)) {
            return cudaErrorInvalidResourceHandle;
        }
        view = *resource.res.array.array;
        return cudaSuccess;
    }
    bool fits = false;
    if (resource.resType == cudaResourceTypeLinear) {
        const auto& linear = resource.res.linear;
        const size_t width = linear.sizeInBytes / std::max<size_t>(texel_bytes(linear.desc), 1);
        view = {static_cast<unsigned char*>(linear.devPtr), linear.desc, width, 1, 0};
        fits = width <= limits::linear_texture_width;
    } else if (resource.resType == cudaResourceTypePitch2D) {
        const auto& pitched = resource.res.pitch2D;
        view = {static_cast<unsigned char*>(pitched.devPtr), pitched.desc, pitched.width,
                pitched.height, pitched.pitchInBytes};
        fits = view.width <= limits::texture_width &&
               view.height <= limits::pitched_texture_height &&
               view.pitch <= limits::texture_pitch &&
               view.pitch % limits::texture_pitch_alignment == 0 &&
               view.pitch >= view.width * texel_bytes(view.format);
    } else {
        return cudaErrorInvalidValue;
    }
    if (texel_bytes(view.format) == 0) {
        return cudaErrorInvalidChannelDescriptor;
    }
    const size_t span = (view.height - 1) * view.pitch + view.width * texel_bytes(view.format);
    const bool aligned = reinterpret_cast<uintptr_t>(view.data) % limits::alignment == 0;
    const bool valid = fits && aligned && view.width != 0 && view.height != 0 &&
                       span <= heap::locate(view.data).bytes_left;
    return valid ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t create_object(unsigned long long* handle, const cudaResourceDesc& resource,
                          cudaTextureDesc description) {
    cudaArray view{};
    if (const cudaError_t error = view_as_array(resource, view); error != cudaSuccess) {
        return error;
    }
    const bool as_stored = description.readMode == cudaReadModeElementType;
    const bool filtered = description.filterMode == cudaFilterModeLinear;
    if (!as_stored && view.format.x == 32) {
        return cudaErrorInvalidNormSetting;
    }
    if (filtered && as_stored && view.format.f != cudaChannelFormatKindFloat) {
        return cudaErrorInvalidFilterSetting;
    }
    // Wrap and mirror need normalised coordinates. Without them the hardware silently clamps.
    for (cudaTextureAddressMode& mode : description.addressMode) {
        if (description.normalizedCoords == 0 && mode != cudaAddressModeBorder) {
            mode = cudaAddressModeClamp;
        }
    }
    Texture texture{};
    texture.data = view.data;
    texture.pitch = view.pitch;
    texture.float_width = texture.width = view.width;
    texture.float_height = texture.height = view.height;
    texture.texel_bytes = texel_bytes(view.format);
    texture.plain_bytes_by_index = as_stored ? texture.texel_bytes : 0;
    texture.plain_bytes_by_position =
        filtered || description.normalizedCoords != 0 ? 0 : texture.plain_bytes_by_index;
    texture.format = view.format;
    texture.description = description;
    *handle = reinterpret_cast<uintptr_t>(Textures::create(texture));
    return cudaSuccess;
}

}  // namespace

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
    return {x, y, z, w, kind};
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width,
                            size_t height, unsigned /*flags*/) {
    return api_call([&] {
        if (array == nullptr || format == nullptr || width == 0 || width > limits::texture_width ||
            height > limits::texture_height) {
            return cudaErrorInvalidValue;
        }
        const size_t pitch = width * texel_bytes(*format);
        if (pitch == 0) {
            return cudaErrorInvalidChannelDescriptor;
        }
        const size_t rows = std::max<size_t>(height, 1);
        auto* data = static_cast<unsigned char*>(heap::allocate(pitch * rows, heap::Kind::device));
        return data != nullptr ? answer(array, Arrays::create({data, *format, width, rows, pitch}))
                               : cudaErrorMemoryAllocation;
    });
}

cudaError_t cudaFreeArray(cudaArray_t array) {
    if (Arrays::is_live(array)) {
        heap::release(array->data, heap::Kind::device);
    }
    return require(array == nullptr || Arrays::destroy(array), cudaErrorInvalidResourceHandle);
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
    return Arrays::is_live(array) ? answer(format, array->format)
                                  : record(cudaErrorInvalidResourceHandle);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x_bytes, size_t y, const void* from,
                                size_t pitch, size_t row_bytes, size_t rows, cudaMemcpyKind kind) {
    unsigned char* start = corner(to, x_bytes, y, row_bytes, rows);
    return start != nullptr ? cudaMemcpy2D(start, to->pitch, from, pitch, row_bytes, rows, kind)
                            : require(false);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x_bytes, size_t y, const void* from,
                              size_t bytes, cudaMemcpyKind kind) {
    return copy_by_rows(to, x_bytes, y, bytes, [&](size_t x, size_t row, size_t done, size_t part) {
        return cudaMemcpy2DToArray(to, x, row, static_cast<const char*>(from) + done, part, part, 1,
                                   kind);
    });
}

cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x_bytes, size_t y,
                                size_t bytes, cudaMemcpyKind kind) {
    return copy_by_rows(from, x_bytes, y, bytes,
                        [&](size_t x, size_t row, size_t done, size_t part) {
                            return cudaMemcpy2DFromArray(static_cast<char*>(to) + done, part, from,
                                                         x, row, part, 1, kind);
                        });
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x_bytes, size_t y, const void* from,
                                     size_t pitch, size_t row_bytes, size_t rows,
                                     cudaMemcpyKind kind, cudaStream_t /*stream*/) {
    return cudaMemcpy2DToArray(to, x_bytes, y, from, pitch, row_bytes, rows, kind);
}

cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x_bytes,
                                  size_t y, size_t row_bytes, size_t rows, cudaMemcpyKind kind) {
    const unsigned char* start = corner(from, x_bytes, y, row_bytes, rows);
    return start != nullptr ? cudaMemcpy2D(to, pitch, start, from->pitch, row_bytes, rows, kind)
                            : require(false);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, cudaArray_const_t from,
                                       size_t x_bytes, size_t y, size_t row_bytes, size_t rows,
                                       cudaMemcpyKind kind, cudaStream_t /*stream*/) {
    return cudaMemcpy2DFromArray(to, pitch, from, x_bytes, y, row_bytes, rows, kind);
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* description,
                                    const cudaResourceViewDesc* view) {
    return api_call([&] {
        const bool valid =
            texture != nullptr && resource != nullptr && description != nullptr && view == nullptr;
        return valid ? create_object(texture, *resource, *description) : cudaErrorInvalidValue;
    });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
    return require(texture == 0 || Textures::destroy(reinterpret_cast<const Texture*>(texture)));
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* surface,
                                    const cudaResourceDesc* resource) {
    return api_call([&] {
        const bool valid =
            surface != nullptr && resource != nullptr && resource->resType == cudaResourceTypeArray;
        return valid ? create_object(surface, *resource, {}) : cudaErrorInvalidValue;
    });
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) {
    return cudaDestroyTextureObject(surface);
}
