#include "common/display/gl/interop.hpp"

#ifdef __WARPSIM__

std::unique_ptr<warpbook::Interop> warpbook::make_interop() {
    return nullptr;
}

#else

#include "common/display/gl/objects.hpp"

// After GLEW, which must be the first to include GL.
#include <cuda_gl_interop.h>

#include <cstdio>

#include "common/base/system.hpp"
#include "common/cuda/handle.hpp"

namespace warpbook {
namespace {

// Hybrid laptops, WSL2 and remote desktops draw with a driver that CUDA cannot share memory with.
bool succeeded(cudaError_t error) {
    if (error != cudaSuccess) {
        cudaGetLastError();  // or the next launch would be blamed for it
        for (int i = 0; i < 8 && glGetError() != GL_NO_ERROR; ++i) {
            // CUDA's probing of a foreign driver can leave GL errors behind as well.
        }
        std::fprintf(stderr,
                     "CUDA cannot share memory with OpenGL on %s (%s), so frames go through the "
                     "host\n",
                     reinterpret_cast<const char*>(glGetString(GL_RENDERER)),
                     cudaGetErrorName(error));
    }
    return error == cudaSuccess;
}

class PixelBuffer final : public Interop {
public:
    bool fill_texture(const Composer& composer, const DeviceImage& image, Extent size) override {
        if (!reserve(size.area() * sizeof(uchar4)) || !compose_into_buffer(composer, image, size)) {
            return false;
        }
        // With a buffer bound here, the last argument is an offset into it, not an address.
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                        nullptr);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        return true;
    }

private:
    using Registration = Handle<cudaGraphicsResource_t, cudaGraphicsUnregisterResource>;

    // Registering is slow, so the buffer only ever grows.
    bool reserve(std::size_t bytes) {
        if (bytes <= capacity_) return true;
        registration_ = Registration();  // GL may not reallocate what CUDA has registered
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_);
        glBufferData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr,
                     GL_DYNAMIC_COPY);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        check_gl("making the pixel buffer");
        cudaGraphicsResource_t resource = nullptr;
        if (!succeeded(cudaGraphicsGLRegisterBuffer(&resource, buffer_,
                                                    cudaGraphicsRegisterFlagsWriteDiscard))) {
            return false;
        }
        *registration_.receive() = resource;
        capacity_ = bytes;
        return true;
    }

    // Mapping waits for GL's work on the buffer, and unmapping makes GL wait for CUDA's. The
    // address may differ from one mapping to the next.
    bool compose_into_buffer(const Composer& composer, const DeviceImage& image, Extent size) {
        cudaGraphicsResource_t resource = registration_;
        if (!succeeded(cudaGraphicsMapResources(1, &resource))) return false;
        void* pixels = nullptr;
        std::size_t bytes = 0;
        const bool found =
            succeeded(cudaGraphicsResourceGetMappedPointer(&pixels, &bytes, resource));
        if (found) {
            composer.compose(image, size, static_cast<uchar4*>(pixels));
        }
        CUDA_CHECK(cudaGraphicsUnmapResources(1, &resource));
        return found;
    }

    GlObject buffer_ = GlObject::buffer();
    Registration registration_;  // after the buffer, so that it ends first
    std::size_t capacity_ = 0;
};

}  // namespace

std::unique_ptr<Interop> make_interop() {
    if (variable("WARPBOOK_INTEROP") == "off") return nullptr;
    return std::make_unique<PixelBuffer>();
}

}  // namespace warpbook

#endif
