#pragma once

#include <cstddef>
#include <vector>

#include "common/cuda/check.hpp"
#include "common/cuda/memory.hpp"

namespace warpbook {

// Copies `count` values from the device.
template <class T>
std::vector<T> from_device(const T* on_device, std::size_t count) {
    std::vector<T> values(count);
    if (count > 0) {
        CUDA_CHECK(cudaMemcpy(values.data(), on_device, count * sizeof(T), cudaMemcpyDeviceToHost));
    }
    return values;
}

// An array in global memory that frees itself. Kernels take its data() as a plain pointer.
template <class T>
class DeviceBuffer {
public:
    DeviceBuffer() = default;
    explicit DeviceBuffer(std::size_t count)
        : memory_(allocate_on_device(count * sizeof(T))), count_(count) {}
    explicit DeviceBuffer(const std::vector<T>& values) : DeviceBuffer(values.size()) {
        upload(values);
    }

    [[nodiscard]] T* data() const { return static_cast<T*>(memory_.get()); }
    [[nodiscard]] std::size_t size() const { return memory_ ? count_ : 0; }
    [[nodiscard]] std::size_t bytes() const { return size() * sizeof(T); }

    // Copies `count` values to the device, starting at element `first` there.
    void upload(const T* values, std::size_t count, std::size_t first = 0) {
        if (count > 0) {
            CUDA_CHECK(
                cudaMemcpy(data() + first, values, count * sizeof(T), cudaMemcpyHostToDevice));
        }
    }
    void upload(const std::vector<T>& values) { upload(values.data(), values.size()); }

    [[nodiscard]] std::vector<T> download(std::size_t count, std::size_t first = 0) const {
        return from_device(data() + first, count);
    }
    [[nodiscard]] std::vector<T> download() const { return download(size()); }

    // Hands the contents to use(values) a megabyte or so at a time, so that saving a large array
    // needs no second copy of it.
    template <class Use>
    void download_in_pieces(Use use) const {
        constexpr std::size_t piece = (1 << 20) / sizeof(T);
        for (std::size_t first = 0; first < size(); first += piece) {
            use(download(size() - first < piece ? size() - first : piece, first));
        }
    }

    void fill_bytes(int byte) {
        if (bytes() > 0) {
            CUDA_CHECK(cudaMemset(data(), byte, bytes()));
        }
    }
    void poison() { fill_bytes(poison_byte); }

private:
    DeviceMemory memory_;
    std::size_t count_ = 0;
};

}  // namespace warpbook
