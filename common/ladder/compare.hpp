#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace warpbook {

// A value passes if it is within absolute + relative * |expected|. The default asks for equality.
struct Tolerance {
    double absolute = 0;
    double relative = 0;

    // Asking "is it close?" rather than "is it far?" matters: with NaN, both are false.
    [[nodiscard]] bool allows(double actual, double expected) const {
        const double margin = absolute + relative * (expected < 0 ? -expected : expected);
        return actual - expected <= margin && expected - actual <= margin;
    }
};

// How a flat array is laid out, so that a mismatch can be named by its coordinates.
struct ArrayLayout {
    std::size_t width = 0;  // 0 for a plain list
    int channels = 1;
    std::size_t pitch = 0;  // pixels from row to row on the device; 0 means width
};

// Compares an array on the device with the expected values, which have no padding. Returns the
// first mismatch and how many there are, or "". NaN matches nothing, not even NaN.
// T is an unsigned integer or float.
template <class T>
std::string compare(const T* on_device, const std::vector<T>& expected, ArrayLayout layout,
                    Tolerance tolerance = {});

}  // namespace warpbook
