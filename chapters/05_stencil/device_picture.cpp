#include "chapters/05_stencil/device_picture.hpp"

#include <climits>

#include "common/base/error.hpp"
#include "common/base/text.hpp"

namespace stencil {

// Rows start on multiples of 32 bytes, as 2D textures and 16-byte loads both need.
DevicePicture::DevicePicture(Extent size) : size_(size), pitch_(ceil_div(size.width, 32) * 32) {
    const std::size_t area = Extent{pitch_, size.height}.area();
    if (area > INT_MAX) {
        throw InputError("an image of " + to_string(size) +
                         " is too tall: with rows padded to 32 bytes it is past the "
                         "limit of 2 GiB");
    }
    pixels_ = DeviceBuffer<Pixel>(area);
    if (pitch_ != size.width) {
        pixels_.fill_bytes(0);  // a wide load at the end of a row reads some of the padding
    }
}

DevicePicture::DevicePicture(const GreyImage& image) : DevicePicture(image.size) {
    CUDA_CHECK(cudaMemcpy2D(data(), pitch(), image.pixels.data(), size_.width, size_.width,
                            size_.height, cudaMemcpyHostToDevice));
}

GreyImage download(const Source& source) {
    const auto [width, height] = source.size;
    GreyImage image{source.size, std::vector<Pixel>(source.size.area())};
    CUDA_CHECK(cudaMemcpy2D(image.pixels.data(), width, source.pixels, source.pitch, width, height,
                            cudaMemcpyDeviceToHost));
    return image;
}

}  // namespace stencil
