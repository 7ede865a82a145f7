#pragma once

#include <warpsim/texture.hpp>

namespace warpsim {

// A fetch blends four texels at most.
struct TexelsRead {
    const unsigned char* addresses[4];
    int count = 0;

    const unsigned char* add(const unsigned char* address) { return addresses[count++] = address; }
};

// What __warpsim_texture returns.
__uint128_t read_texture(const Texture& texture, Lookup lookup, unsigned x_bits, float y,
                         TexelsRead& read);

struct SurfacePlace {
    unsigned char* address = nullptr;  // Null if the access reads zero or writes nothing.
    cudaError_t error = cudaSuccess;
    const char* reason = "";
};

SurfacePlace find_in_surface(const Texture& surface, int x_bytes, int y, int bytes,
                             cudaSurfaceBoundaryMode mode);

}  // namespace warpsim
