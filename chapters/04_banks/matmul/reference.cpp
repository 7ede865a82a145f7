#include "chapters/04_banks/matmul/problem.hpp"
#include "common/base/parallel.hpp"

namespace banks::matmul {

// A row's sums grow side by side, so that b is read along its rows.
std::vector<float> reference(const Factors& factors) {
    const int width = factors.size.width;
    std::vector<float> product(factors.size.area());
    parallel_for(factors.size.height, factors.b.size(), [&](int y) {
        std::vector<double> sums(width);
        for (int k = 0; k < factors.depth; ++k) {
            const double a = factors.a[y * factors.depth + k];
            for (int x = 0; x < width; ++x) {
                sums[x] += a * factors.b[k * width + x];
            }
        }
        std::copy(sums.begin(), sums.end(), &product[y * width]);
    });
    return product;
}

}  // namespace banks::matmul
