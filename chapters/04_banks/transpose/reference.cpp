#include "chapters/04_banks/transpose/problem.hpp"
#include "common/base/parallel.hpp"

namespace banks::transpose {

std::vector<float> reference(const Matrix& in) {
    std::vector<float> out(in.size.area());
    parallel_for(in.size.width, in.size.height, [&](int x) {
        for (int y = 0; y < in.size.height; ++y) {
            out[x * in.size.height + y] = in.pixels[y * in.size.width + x];
        }
    });
    return out;
}

}  // namespace banks::transpose
