#pragma once

#include "chapters/05_stencil/source.hpp"
#include "common/cuda/buffer.hpp"
#include "common/display/device_image.hpp"
#include "common/io/image.hpp"

namespace stencil {

using GreyImage = Image<Pixel>;

// For the CPU to read from.
inline Source on_host(const GreyImage& image, Border border) {
    return {image.pixels.data(), image.size, image.size.width, border};
}

// Copies an image from the device, without its padding.
GreyImage download(const Source& source);

// Owns a grey image on the device.
class DevicePicture {
public:
    DevicePicture() = default;

    // Throws InputError for an image so narrow and tall that its padded rows pass 2 GiB.
    explicit DevicePicture(Extent size);
    explicit DevicePicture(const GreyImage& image);

    [[nodiscard]] Pixel* data() const { return pixels_.data(); }
    [[nodiscard]] Extent size() const { return size_; }
    [[nodiscard]] int pitch() const { return pitch_; }
    [[nodiscard]] Source source(Border border) const { return {data(), size_, pitch(), border}; }

    [[nodiscard]] DeviceImage image() const { return {data(), size_, PixelFormat::grey8, pitch()}; }

    // Not the usual poison of 255, which a dilation or a saturating filter often gives rightly.
    void poison() { pixels_.fill_bytes(0xa5); }

private:
    Extent size_;
    int pitch_ = 0;
    DeviceBuffer<Pixel> pixels_;
};

}  // namespace stencil
