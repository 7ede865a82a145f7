#include "chapters/04_banks/magnitude/problem.hpp"

namespace banks::magnitude {

std::vector<std::uint8_t> reference(const std::vector<float2>& spectrum) {
    std::vector<std::uint8_t> picture(spectrum.size());
    for (std::size_t i = 0; i < spectrum.size(); ++i) {
        picture[i] = brightness(spectrum[i]);
    }
    return picture;
}

}  // namespace banks::magnitude
