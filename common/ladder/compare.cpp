#include "common/ladder/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <type_traits>

#include "common/cuda/check.hpp"

namespace warpbook {
namespace {

std::string place_of(std::size_t index, ArrayLayout layout) {
    if (layout.width == 0) return fmt::format("index {}", index);
    const std::size_t pixel = index / layout.channels;
    return fmt::format(
        "column {}, row {}{}", pixel % layout.width, pixel / layout.width,
        layout.channels > 1 ? fmt::format(", channel {}", index % layout.channels) : "");
}

// A test of a whole row that the compiler can vectorise. It passes nothing that Tolerance::allows()
// would refuse: NaN and infinity fail here too, and rounding cannot bridge half the tolerance.
template <class T>
bool surely_within(const T* got, const T* want, std::size_t count, Tolerance tolerance) {
    if constexpr (std::is_integral_v<T>) {
        return std::memcmp(got, want, count * sizeof(T)) == 0;
    } else {
        const T margin = static_cast<T>(tolerance.absolute / 2);
        int doubtful = 0;
        for (std::size_t x = 0; x < count; ++x) {
            doubtful |= std::abs(got[x] - want[x]) <= margin ? 0 : 1;
        }
        return doubtful == 0;
    }
}

}  // namespace

template <class T>
std::string compare(const T* on_device, const std::vector<T>& expected, ArrayLayout layout,
                    Tolerance tolerance) {
    if (expected.empty()) return "";
    const std::size_t row = layout.width > 0 ? layout.width * layout.channels : expected.size();
    const std::size_t pitch = layout.pitch > 0 ? layout.pitch * layout.channels : row;
    const std::size_t rows = expected.size() / row;

    // A few megabytes at a time: the output may be as large as the memory that is left.
    const std::size_t band_rows = std::clamp<std::size_t>((4 << 20) / sizeof(T) / pitch, 1, rows);
    std::vector<T> band(band_rows * pitch);
    std::string first;
    std::size_t wrong = 0;
    for (std::size_t y = 0; y < rows; ++y) {
        if (y % band_rows == 0) {
            const std::size_t count = (std::min(band_rows, rows - y) - 1) * pitch + row;
            CUDA_CHECK(cudaMemcpy(band.data(), on_device + y * pitch, count * sizeof(T),
                                  cudaMemcpyDeviceToHost));
        }
        const T* got = &band[y % band_rows * pitch];
        const T* want = &expected[y * row];
        if (surely_within(got, want, row, tolerance)) continue;
        for (std::size_t x = 0; x < row; ++x) {
            if (!tolerance.allows(got[x], want[x]) && wrong++ == 0) {
                first = fmt::format("at {}: got {}, expected {}", place_of(y * row + x, layout),
                                    +got[x], +want[x]);
            }
        }
    }
    return wrong == 0 ? ""
                      : fmt::format("{} ({} of {} values differ)", first, wrong, expected.size());
}

template std::string compare(const unsigned char*, const std::vector<unsigned char>&, ArrayLayout,
                             Tolerance);
template std::string compare(const unsigned*, const std::vector<unsigned>&, ArrayLayout, Tolerance);
template std::string compare(const unsigned long long*, const std::vector<unsigned long long>&,
                             ArrayLayout, Tolerance);
template std::string compare(const float*, const std::vector<float>&, ArrayLayout, Tolerance);

}  // namespace warpbook
