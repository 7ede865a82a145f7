// Arrays, and the making of texture and surface objects.

#include <algorithm>
#include <cstdint>
#include <warpsim/texture.hpp>

#include "copies.hpp"
#include "handles.hpp"
#include "heap.hpp"
#include "limits.hpp"
#include "observer.hpp"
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

cudaError_t no_such_format() {
    return fail(cudaErrorInvalidChannelDescriptor,
                "a texel must have 1, 2 or 4 channels of one size\nDescribe it with "
                "cudaCreateChannelDesc<T>(), and use a type of four channels in place of three.");
}

cudaError_t check_array(cudaArray_const_t array, cudaError_t otherwise) {
    return require(Arrays::is_live(array), "the array was never made, or has been freed",
                   otherwise);
}

cudaError_t check_inside(cudaArray_const_t array, size_t x_bytes, size_t y, size_t row_bytes,
                         size_t rows) {
    if (const cudaError_t error = check_array(array, cudaErrorInvalidValue)) return error;
    if (x_bytes <= array->pitch && row_bytes <= array->pitch - x_bytes && y <= array->height &&
        rows <= array->height - y)
        return cudaSuccess;
    return fail(cudaErrorInvalidValue,
                "it covers %zu rows of %zu bytes, and the array has %zu rows of %zu\nGive a copy's "
                "width in bytes, but cudaMallocArray's in elements.",
                y + rows, x_bytes + row_bytes, array->height, array->pitch);
}

// One end of the copy is the array, from the given corner on.
cudaError_t copy_with_array(Copy copy, bool to_array, cudaArray_const_t array, size_t x_bytes,
                            size_t y, Issue issue) {
    if (const cudaError_t error = check_inside(array, x_bytes, y, copy.row_bytes, copy.rows))
        return error;
    unsigned char* corner = array->data + y * array->pitch + x_bytes;
    if (to_array) copy.to = corner;
    if (!to_array) copy.from = corner;
    (to_array ? copy.to_pitch : copy.from_pitch) = array->pitch;
    return make(copy, issue);
}

// Calls copy(x_bytes, y, bytes so far, bytes in this row) for each row that a run of bytes touches.
template <class CopyRow>
cudaError_t copy_by_rows(cudaArray_const_t array, size_t x_bytes, size_t y, size_t bytes,
                         CopyRow copy) {
    cudaError_t error = check_inside(array, x_bytes, y, 1, 1);
    for (size_t done = 0; done < bytes && error == cudaSuccess; x_bytes = 0, ++y) {
        const size_t part = std::min(bytes - done, array->pitch - x_bytes);
        error = copy(x_bytes, y, done, part);
        done += part;
    }
    return error;
}

cudaError_t check_pitched(const cudaArray& view) {
    constexpr cudaError_t invalid = cudaErrorInvalidValue;
    const size_t row_bytes = view.width * texel_bytes(view.format);
    if (view.pitch % limits::texture_pitch_alignment != 0) {
        return fail(invalid,
                    "the pitch, %zu, is not a multiple of %d\nAllocate with cudaMallocPitch, and "
                    "pass the pitch that it gives.",
                    view.pitch, limits::texture_pitch_alignment);
    }
    if (view.pitch < row_bytes) {
        return fail(
            invalid,
            "the pitch, %zu, is less than a row's %zu bytes\nGive the width in elements and "
            "the pitch in bytes.",
            view.pitch, row_bytes);
    }
    if (view.width <= limits::texture_width && view.height <= limits::pitched_texture_height &&
        view.pitch <= limits::texture_pitch)
        return cudaSuccess;
    return fail(invalid, "it is %zux%zu with a pitch of %zu; the limits are %dx%d and %d",
                view.width, view.height, view.pitch, limits::texture_width,
                limits::pitched_texture_height, limits::texture_pitch);
}

cudaError_t check_memory(const cudaArray& view) {
    constexpr cudaError_t invalid = cudaErrorInvalidValue;
    const size_t span = (view.height - 1) * view.pitch + view.width * texel_bytes(view.format);
    const size_t left = heap::locate(view.data).bytes_left;
    if (view.width == 0 || view.height == 0) return fail(invalid, "the texture's size is 0");
    if (left == 0) return fail(invalid, "the texture's data is not in device memory");
    if (reinterpret_cast<uintptr_t>(view.data) % limits::alignment != 0)
        return fail(invalid, "the data's address is not a multiple of %d", limits::alignment);
    return span <= left ? cudaSuccess
                        : fail(invalid, "the texture covers %zu bytes, and its memory has only %zu",
                               span, left);
}

// Describes any resource as if it were an array.
cudaError_t view_as_array(const cudaResourceDesc& resource, cudaArray& view) {
    cudaError_t error = cudaSuccess;
    if (resource.resType == cudaResourceTypeArray) {
        error = check_array(resource.res.array.array, cudaErrorInvalidResourceHandle);
        if (error == cudaSuccess) view = *resource.res.array.array;
        return error;
    }
    if (resource.resType == cudaResourceTypeLinear) {
        const auto& linear = resource.res.linear;
        if (texel_bytes(linear.desc) == 0) return no_such_format();
        const size_t width = linear.sizeInBytes / texel_bytes(linear.desc);
        view = {static_cast<unsigned char*>(linear.devPtr), linear.desc, width, 1, 0};
        error = require(width <= limits::linear_texture_width, "it has more than 2^28 texels");
    } else if (resource.resType == cudaResourceTypePitch2D) {
        const auto& pitched = resource.res.pitch2D;
        if (texel_bytes(pitched.desc) == 0) return no_such_format();
        view = {static_cast<unsigned char*>(pitched.devPtr), pitched.desc, pitched.width,
                pitched.height, pitched.pitchInBytes};
        error = check_pitched(view);
    } else {
        error = require(false, "resType names no kind of memory that can be used");
    }
    return error != cudaSuccess ? error : check_memory(view);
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
        return fail(cudaErrorInvalidNormSetting,
                    "only channels of 8 or 16 bits can be read as normalised floats\nSet readMode "
                    "to cudaReadModeElementType.");
    }
    if (filtered && as_stored && view.format.f != cudaChannelFormatKindFloat) {
        return fail(cudaErrorInvalidFilterSetting,
                    "integers cannot be filtered\nUse cudaFilterModePoint, or read them with "
                    "cudaReadModeNormalizedFloat.");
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
        if (array == nullptr) return no_place_for_answer();
        if (format == nullptr) return fail(cudaErrorInvalidValue, "the format is null");
        if (width == 0 || width > limits::texture_width || height > limits::texture_height) {
            return fail(cudaErrorInvalidValue,
                        "the array is %zux%zu; it must be at least 1 wide, and at most %dx%d",
                        width, height, limits::texture_width, limits::texture_height);
        }
        const size_t pitch = width * texel_bytes(*format);
        if (pitch == 0) return no_such_format();
        const size_t rows = std::max<size_t>(height, 1);
        unsigned char* data = nullptr;
        if (const cudaError_t error = cudaMalloc(&data, pitch * rows)) return error;
        return answer(array, Arrays::create({data, *format, width, rows, pitch}));
    });
}

cudaError_t cudaFreeArray(cudaArray_t array) {
    if (array == nullptr) return sticky_error();
    if (const cudaError_t error = check_array(array, cudaErrorInvalidResourceHandle)) return error;
    const cudaError_t error = cudaFree(array->data);
    Arrays::destroy(array);
    return error;
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
    const cudaError_t error = check_array(array, cudaErrorInvalidResourceHandle);
    return error != cudaSuccess ? error : answer(format, array->format);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x_bytes, size_t y, const void* from,
                                size_t pitch, size_t row_bytes, size_t rows, cudaMemcpyKind kind) {
    return copy_with_array({nullptr, 0, from, pitch, row_bytes, rows, kind}, true, to, x_bytes, y,
                           {});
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
                                     cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_with_array({nullptr, 0, from, pitch, row_bytes, rows, kind}, true, to, x_bytes, y,
                           async_in(stream));
}

cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x_bytes,
                                  size_t y, size_t row_bytes, size_t rows, cudaMemcpyKind kind) {
    return copy_with_array({to, pitch, nullptr, 0, row_bytes, rows, kind}, false, from, x_bytes, y,
                           {});
}

cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, cudaArray_const_t from,
                                       size_t x_bytes, size_t y, size_t row_bytes, size_t rows,
                                       cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_with_array({to, pitch, nullptr, 0, row_bytes, rows, kind}, false, from, x_bytes, y,
                           async_in(stream));
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* description,
                                    const cudaResourceViewDesc* view) {
    const cudaError_t error = require(
        texture != nullptr && resource != nullptr && description != nullptr && view == nullptr,
        "one of the first three pointers is null, or the last is not");
    return error != cudaSuccess ? error : create_object(texture, *resource, *description);
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
    observer->destroys(texture);
    return require(texture == 0 || Textures::destroy(reinterpret_cast<const Texture*>(texture)),
                   "the object was never made, or is destroyed already");
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* surface,
                                    const cudaResourceDesc* resource) {
    const cudaError_t error = require(
        surface != nullptr && resource != nullptr && resource->resType == cudaResourceTypeArray,
        "a pointer is null, or the resource is no array");
    return error != cudaSuccess ? error : create_object(surface, *resource, {});
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) {
    return cudaDestroyTextureObject(surface);
}
