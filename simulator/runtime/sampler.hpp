#pragma once

#include <warpsim/texture.hpp>

namespace warpsim {

// What __warpsim_texture returns.
__uint128_t read_texture(const Texture& texture, Lookup lookup, unsigned x_bits, float y);

struct SurfacePlace {
    unsigned char* address = nullptr;  // Null if the access reads zero or writes nothing.
    cudaError_t error = cudaSuccess;
    const char* reason = "";
};

SurfacePlace find_in_surface(const Texture& surface, int x_bytes, int y, int bytes,
                             cudaSurfaceBoundaryMode mode);

}  // namespace warpsim
