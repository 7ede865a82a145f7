#include "chapters/04_banks/matmul/problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/base/error.hpp"
#include "common/base/random.hpp"
#include "common/cuda/buffer.hpp"
#include "common/ladder/ceiling.hpp"

namespace banks::matmul {
namespace {

// A whole number of tiles for every rung.
constexpr int part_rows = 256;

constexpr Extent default_size{512, 512};

const auto depth_option =
    integer_option("--depth K", 1, max_area, "The length of each sum (default: the width)");

class MatmulTrial : public PictureTrial<float> {
public:
    explicit MatmulTrial(Factors factors)
        : factors_(std::move(factors)), a_(factors_.a), b_(factors_.b), c_(factors_.size.area()) {}

    [[nodiscard]] std::string description() const override {
        return fmt::format("a {0}-by-{1} matrix times a {1}-by-{2}, in fp32", job_.size.height,
                           job_.depth, job_.size.width);
    }

    [[nodiscard]] Work work() const override { return {2e-12 * multiply_adds(), "TFLOP/s"}; }
    std::vector<Entry> entries() override { return entries_for(job_); }
    Entry ceiling() override { return fma_ceiling(multiply_adds()); }
    void reset() override { c_.poison(); }

    DeviceImage result() override {
        const float reach = std::ceil(std::sqrt(static_cast<float>(job_.depth)));
        return {job_.c, job_.size, PixelFormat::scalar, 0, -reach, reach, "value"};
    }

private:
    std::vector<float> expected() override { return reference(factors_); }

    // Each of `depth` additions rounds a sum that has grown to about sqrt(depth), and those errors
    // add up at random: in all, a few times 1e-8 * depth. Tensor cores' tf32 would fail this.
    [[nodiscard]] Tolerance tolerance() const override { return {.absolute = 3e-7 * job_.depth}; }

    [[nodiscard]] std::size_t multiply_adds() const { return job_.size.area() * job_.depth; }

    Factors factors_;
    DeviceBuffer<float> a_;
    DeviceBuffer<float> b_;
    DeviceBuffer<float> c_;
    Job job_{a_.data(), b_.data(), c_.data(), factors_.size, factors_.depth};
};

std::unique_ptr<Trial> trial_for(const Request& request) {
    const Extent size = request.size.value_or(default_size);
    return make_trial(random_factors(size, request.get(depth_option, size.width), request.seed));
}

std::vector<Case> cases(std::uint64_t seed) {
    const auto product = [seed](const std::string& name, Extent full) {
        const std::size_t floats = 3 * full.area() + Extent{full.width, full.width}.area();
        return scalable_case(name, floats * sizeof(float), [=](int divisor) {
            const Extent size = divided(full, divisor);
            return make_trial(random_factors(size, size.width, seed));
        });
    };
    return {product("matmul-4096", {4096, 4096}), product("matmul-1024", {1024, 1024}),
            product("matmul-512", {512, 512}), product("matmul-flat", {3000, 500})};
}

// Rows of c need only the same rows of a.
void solve_rows(Job band, int top, int rows, const Solve<Job>& solve) {
    band.a += top * band.depth;
    band.c += top * band.size.width;
    band.size.height = std::min(rows, band.size.height - top);
    solve(band);
}

Typed any_input(Dice& dice) {
    const int depth = dice.amount(8, 8192);
    return {{"--depth", std::to_string(depth)}, {"--size", dice.size(8e9 / (depth + 500))}};
}

}  // namespace

Factors random_factors(Extent size, int depth, std::uint64_t seed) {
    const std::size_t a_count = Extent{depth, size.height}.area();
    const std::size_t b_count = Extent{size.width, depth}.area();
    if (std::max(a_count, b_count) > max_area) {
        throw InputError(
            "with a depth of {}, a factor would be past the limit of {} elements; give a smaller "
            "--depth",
            depth, max_area);
    }
    Random random(seed);
    const auto fill = [&](std::size_t count) {
        std::vector<float> values(count);
        std::ranges::generate(values, [&] { return random.uniform(-1, 1); });
        return values;
    };
    return {size, depth, fill(a_count), fill(b_count)};
}

std::unique_ptr<Trial> make_trial(Factors factors) {
    return std::make_unique<MatmulTrial>(std::move(factors));
}

Parts parts_of(const Job& job) {
    return {ceil_div(job.size.height, part_rows), Extent{job.size.width, part_rows}.area()};
}

void solve_parts(const Job& job, int first, int count, const Solve<Job>& solve) {
    solve_rows(job, first * part_rows, count * part_rows, solve);
}

void solve_bands(Job& job, const Solve<Job>& solve) {
    for_each_band(job.size.height, [&](int top, int rows) { solve_rows(job, top, rows, solve); });
}

Problem problem() {
    return {.name = "matmul",
            .options = {&depth_option},
            .rungs = list_entries<Job>(),
            .trial = trial_for,
            .cases = cases,
            .standard_case = "matmul-4096",
            .small_input = {{"--size", "128x128"}, {"--depth", "32"}},
            .any_input = any_input,
            .growing = {{"matmul, 512x512, depth 512", default_size, &depth_option, 512, false}}};
}

}  // namespace banks::matmul
