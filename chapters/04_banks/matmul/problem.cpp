#include "chapters/04_banks/matmul/problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/base/error.hpp"
#include "common/base/parallel.hpp"
#include "common/base/random.hpp"
#include "common/cuda/buffer.hpp"
#include "common/cuda/grid.hpp"
#include "common/ladder/ceiling.hpp"
#include "common/ladder/compare.hpp"

namespace banks::matmul {
namespace {

using namespace warpbook;

// A whole number of tiles for every rung.
constexpr int part_rows = 256;

// Summed in double. Rows go in bands, so that each row of b is used several times while in cache.
std::vector<float> reference(const Factors& factors) {
    constexpr int band = 8;
    const int width = factors.size.width;
    const int height = factors.size.height;
    std::vector<float> product(factors.size.area());
    parallel_for(ceil_div(height, band), factors.b.size(), [&](int index) {
        const int top = index * band;
        const int rows = std::min(band, height - top);
        std::vector<double> sums(rows * width);
        for (int k = 0; k < factors.depth; ++k) {
            for (int row = 0; row < rows; ++row) {
                const double a = factors.a[(top + row) * factors.depth + k];
                for (int x = 0; x < width; ++x) {
                    sums[row * width + x] += a * factors.b[k * width + x];
                }
            }
        }
        std::copy(sums.begin(), sums.end(), &product[top * width]);
    });
    return product;
}

class Multiplication : public Computation {
public:
    explicit Multiplication(Factors factors)
        : factors_(std::move(factors)), a_(factors_.a), b_(factors_.b), c_(factors_.size.area()) {}

    [[nodiscard]] std::string description() const override {
        return fmt::format("a {0}-by-{1} matrix times a {1}-by-{2}, in fp32", job_.size.height,
                           job_.depth, job_.size.width);
    }

    [[nodiscard]] Work work() const override { return {2e-12 * multiply_adds(), "TFLOP/s"}; }
    std::vector<Entry> entries() override { return entries_for(job_); }
    Entry ceiling() override { return fma_ceiling(multiply_adds()); }
    void reset() override { c_.poison(); }

    // Each of `depth` additions rounds a sum that has grown to about sqrt(depth), and those errors
    // add up at random: in all, a few times 1e-8 * depth. Tensor cores' tf32 would fail this.
    std::string verify() override {
        if (expected_.empty()) {
            expected_ = reference(factors_);
        }
        return compare<float>(job_.c, expected_, {static_cast<std::size_t>(job_.size.width)},
                              {.absolute = 3e-7 * job_.depth});
    }

    DeviceImage result() override {
        const float reach = std::ceil(std::sqrt(static_cast<float>(job_.depth)));
        return {job_.c, job_.size, PixelFormat::scalar, 0, -reach, reach, "value"};
    }

private:
    [[nodiscard]] std::size_t multiply_adds() const { return job_.size.area() * job_.depth; }

    Factors factors_;
    DeviceBuffer<float> a_;
    DeviceBuffer<float> b_;
    DeviceBuffer<float> c_;
    Job job_{a_.data(), b_.data(), c_.data(), factors_.size, factors_.depth};
    std::vector<float> expected_;
};

class MatmulProblem : public MatrixProblem {
public:
    [[nodiscard]] std::vector<Entry> rungs() const override { return list_entries<Job>(); }
    [[nodiscard]] bool takes_a_file() const override { return false; }

    [[nodiscard]] std::unique_ptr<Computation> prepare(const Request& request) const override {
        const Extent size = request.options.size.value_or(Extent{512, 512});
        return make_trial(
            random_factors(size, request.depth.value_or(size.width), request.options.seed));
    }

    [[nodiscard]] std::vector<Case> standard_cases(std::uint64_t seed) const override {
        constexpr Extent full{4096, 4096};
        return {scalable_case("matmul-4096", 4 * full.area() * sizeof(float), [=](int divisor) {
            const Extent size = divided(full, divisor);
            return make_trial(random_factors(size, size.width, seed));
        })};
    }
};

}  // namespace

Factors random_factors(Extent size, int depth, std::uint64_t seed) {
    const std::size_t a_count = Extent{depth, size.height}.area();
    const std::size_t b_count = Extent{size.width, depth}.area();
    if (std::max(a_count, b_count) > max_area) {
        throw InputError(fmt::format(
            "with a depth of {}, a factor would be past the limit of {} elements; give a smaller "
            "--depth",
            depth, max_area));
    }
    Random random(seed);
    const auto fill = [&](std::size_t count) {
        std::vector<float> values(count);
        std::generate(values.begin(), values.end(), [&] { return random.uniform(-1, 1); });
        return values;
    };
    return {size, depth, fill(a_count), fill(b_count)};
}

std::unique_ptr<Computation> make_trial(Factors factors) {
    return std::make_unique<Multiplication>(std::move(factors));
}

Parts parts_of(const Job& job) {
    return {ceil_div(job.size.height, part_rows), Extent{job.size.width, part_rows}.area()};
}

void solve_parts(const Job& job, int first, int count, const Solve<Job>& solve) {
    const int top = first * part_rows;
    Job band = job;
    band.a += top * job.depth;
    band.c += top * job.size.width;
    band.size.height = std::min(count * part_rows, job.size.height - top);
    solve(band);
}

}  // namespace banks::matmul

std::unique_ptr<banks::Problem> banks::make_matmul_problem() {
    return std::make_unique<matmul::MatmulProblem>();
}
