// The texture unit: address modes, conversion to float, and filtering.

#include <algorithm>
#include <bit>
#include <cmath>

#include "sampler.hpp"

namespace warpsim {
namespace {

constexpr long long outside = -1;

// The four channels that the texture unit returns, as bits.
struct Texel {
    unsigned channels[4];
};

long long modulo(long long a, long long b) {
    return (a % b + b) % b;
}

long long apply_address_mode(long long index, long long size, cudaTextureAddressMode mode) {
    if (index >= 0 && index < size) {
        return index;
    }
    switch (mode) {
        case cudaAddressModeWrap:
            return modulo(index, size);
        case cudaAddressModeMirror:
            index = modulo(index, 2 * size);
            return index < size ? index : 2 * size - 1 - index;
        case cudaAddressModeBorder:
            return outside;
        default:
            return std::clamp(index, 0LL, size - 1);
    }
}

template <class T>
unsigned read_channel(const unsigned char* address, bool to_float) {
    const T value = load<T>(address);
    if (!to_float) {
        return static_cast<unsigned>(value);
    }
    constexpr float largest = (1 << (8 * sizeof(T) - std::is_signed_v<T>)) - 1;
    return std::bit_cast<unsigned>(std::max(value / largest, -1.0F));
}

unsigned from_srgb(unsigned bits) {
    const auto value = std::bit_cast<float>(bits);
    return std::bit_cast<unsigned>(value <= 0.04045F ? value / 12.92F
                                                     : std::pow((value + 0.055F) / 1.055F, 2.4F));
}

Texel read_texel(const Texture& texture, const unsigned char* address) {
    const bool is_signed = texture.format.f == cudaChannelFormatKindSigned;
    const bool to_float = texture.description.readMode == cudaReadModeNormalizedFloat;
    const int step = texture.format.x / 8;
    Texel texel{};
    for (int i = 0; i * step < texture.texel_bytes; ++i, address += step) {
        if (step == 4) {
            texel.channels[i] = load<unsigned>(address);
        } else if (step == 2) {
            texel.channels[i] = is_signed ? read_channel<short>(address, to_float)
                                          : read_channel<unsigned short>(address, to_float);
        } else {
            texel.channels[i] = is_signed ? read_channel<signed char>(address, to_float)
                                          : read_channel<unsigned char>(address, to_float);
        }
    }
    // The fourth channel, opacity, is stored as it is.
    const bool is_srgb = texture.description.sRGB != 0 && to_float && step == 1 && !is_signed;
    for (int i = 0; is_srgb && i < 3; ++i) texel.channels[i] = from_srgb(texel.channels[i]);
    return texel;
}

Texel texel_at(const Texture& texture, long long column, long long row, TexelsRead& read) {
    column = apply_address_mode(column, texture.width, texture.description.addressMode[0]);
    row = apply_address_mode(row, texture.height, texture.description.addressMode[1]);
    if (column == outside || row == outside) {
        return std::bit_cast<Texel>(texture.description.borderColor);
    }
    return read_texel(texture,
                      read.add(texture.data + row * texture.pitch + column * texture.texel_bytes));
}

// A coordinate in texels, made safe to convert to an integer.
double position(const Texture& texture, float coordinate, int size) {
    const double scale = texture.description.normalizedCoords != 0 ? size : 1;
    return std::isnan(coordinate) ? 0 : std::clamp(coordinate * scale, -1e15, 1e15);
}

// The first of the two texels that a filter blends, and the second's weight, in 256ths.
struct Blend {
    long long first;
    int weight;
};

Blend blend_at(double position) {
    const auto fixed = static_cast<long long>(std::floor((position - 0.5) * 256 + 0.5));
    return {fixed >> 8, static_cast<int>(fixed & 255)};
}

Texel sample_at(const Texture& texture, double x, double y, TexelsRead& read) {
    if (texture.description.filterMode == cudaFilterModePoint) {
        return texel_at(texture, std::floor(x), std::floor(y), read);
    }
    const Blend across = blend_at(x);
    const Blend down = blend_at(y);
    double sums[4] = {};
    for (int corner = 0; corner < 4; ++corner) {
        const int right = corner % 2;
        const int below = corner / 2;
        const int weight = (right != 0 ? across.weight : 256 - across.weight) *
                           (below != 0 ? down.weight : 256 - down.weight);
        if (weight == 0) {
            continue;  // Or a NaN next door would spoil an exact hit.
        }
        const Texel texel = texel_at(texture, across.first + right, down.first + below, read);
        for (int i = 0; i < 4; ++i) {
            sums[i] += weight / 65536.0 * std::bit_cast<float>(texel.channels[i]);
        }
    }
    Texel result{};
    for (int i = 0; i < 4; ++i) {
        result.channels[i] = std::bit_cast<unsigned>(static_cast<float>(sums[i]));
    }
    return result;
}

Texel fetch_at(const Texture& texture, int index, TexelsRead& read) {
    const bool inside = index >= 0 && index < texture.width;
    return inside ? read_texel(texture, read.add(texture.data +
                                                 static_cast<size_t>(index) * texture.texel_bytes))
                  : Texel{};
}

}  // namespace

__uint128_t read_texture(const Texture& texture, Lookup lookup, unsigned x_bits, float y,
                         TexelsRead& read) {
    const auto x = std::bit_cast<float>(x_bits);
    const unsigned char* plain = lookup == Lookup::by_index
                                     ? plain_texel(texture, static_cast<int>(x_bits), 4)
                                     : plain_texel(texture, x, y, 4);
    if (plain != nullptr && texture.format.x == 32) return load<unsigned>(read.add(plain));
    if (lookup == Lookup::by_index)
        return std::bit_cast<__uint128_t>(fetch_at(texture, x_bits, read));
    const double row = lookup == Lookup::along_row ? 0.5 : position(texture, y, texture.height);
    return std::bit_cast<__uint128_t>(
        sample_at(texture, position(texture, x, texture.width), row, read));
}

SurfacePlace find_in_surface(const Texture& surface, int x_bytes, int y, int bytes,
                             cudaSurfaceBoundaryMode mode) {
    if (x_bytes % bytes != 0) {
        return {nullptr, cudaErrorMisalignedAddress,
                "a surface's x is in bytes, and must be a multiple of the size of the value"};
    }
    const int last_x = surface.width * surface.texel_bytes / bytes * bytes - bytes;
    if (x_bytes < 0 || x_bytes > last_x || y < 0 || y >= surface.height) {
        if (mode == cudaBoundaryModeTrap) {
            return {nullptr, cudaErrorIllegalAddress, "this access falls outside the surface"};
        }
        if (mode == cudaBoundaryModeZero || last_x < 0) {
            return {};
        }
        x_bytes = std::clamp(x_bytes, 0, last_x);
        y = std::clamp(y, 0, surface.height - 1);
    }
    return {surface.data + y * surface.pitch + x_bytes};
}

}  // namespace warpsim
