#pragma once

#include "common/cuda/buffer.hpp"
#include "common/display/device_image.hpp"
#include "common/draw/canvas.hpp"

namespace warpbook {

// A canvas's copy in device memory, for a Demo to show.
class DeviceCanvas {
public:
    void upload(const Canvas& canvas) {
        if (canvas.size() != size_) {
            pixels_ = DeviceBuffer<Colour>(canvas.size().area());
            size_ = canvas.size();
        }
        pixels_.upload(canvas.pixels());
    }

    // Valid until a canvas of another size is uploaded.
    [[nodiscard]] DeviceImage image() const { return {.pixels = pixels_.data(), .size = size_}; }

private:
    DeviceBuffer<Colour> pixels_;
    Extent size_;
};

}  // namespace warpbook
