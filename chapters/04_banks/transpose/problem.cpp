#include "chapters/04_banks/transpose/problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "chapters/04_banks/input.hpp"
#include "common/base/parallel.hpp"
#include "common/base/random.hpp"
#include "common/base/text.hpp"
#include "common/cuda/buffer.hpp"
#include "common/io/sample_picture.hpp"
#include "common/ladder/ceiling.hpp"

namespace banks::transpose {
namespace {

constexpr Extent default_size{1024, 768};

class TransposeTrial : public PictureTrial<float> {
public:
    explicit TransposeTrial(Matrix matrix)
        : matrix_(std::move(matrix)), in_(matrix_.pixels), out_(in_.size()) {
        for (const float value : matrix_.pixels) {
            if (std::isfinite(value)) {
                lowest_ = std::min(lowest_, value);
                highest_ = std::max(highest_, value);
            }
        }
    }

    [[nodiscard]] std::string description() const override {
        return fmt::format("transposing {} floats", to_string(job_.size));
    }

    [[nodiscard]] Work work() const override { return {2e-9 * in_.bytes(), "GB/s"}; }
    std::vector<Entry> entries() override { return entries_for(job_); }
    Entry ceiling() override { return copy_ceiling(in_.bytes()); }
    void reset() override { out_.poison(); }

    DeviceImage result() override {
        const Extent turned{job_.size.height, job_.size.width};
        return {job_.out, turned, PixelFormat::scalar, 0, lowest_, highest_, "value"};
    }

private:
    std::vector<float> expected() override { return reference(matrix_); }

    Matrix matrix_;
    DeviceBuffer<float> in_;
    DeviceBuffer<float> out_;
    Job job_{in_.data(), out_.data(), matrix_.size};
    float lowest_ = 0;
    float highest_ = 1;
};

std::unique_ptr<Trial> trial_for(const Request& request) {
    if (request.has(input_option)) {
        return make_trial(read_field(request.get(input_option)));
    }
    const Extent size = request.size.value_or(default_size);
    require_device_memory(2 * size.area() * sizeof(float));
    return make_trial(default_matrix(size, request.seed));
}

std::vector<Case> cases(std::uint64_t seed) {
    const auto sized = [seed](const char* name, Extent size) {
        return scalable_case(name, 4 * size.area() * sizeof(float), [=](int divisor) {
            return make_trial(default_matrix(divided(size, divisor), seed));
        });
    };
    return {sized("transpose-16384", {16384, 16384}), sized("transpose-odd", {8191, 8189})};
}

Typed any_input(Dice& dice) {
    return {{"--size", dice.size(max_area)}};
}

}  // namespace

Matrix default_matrix(Extent size, std::uint64_t seed) {
    const Image<std::uint8_t> picture = sample_picture(size, seed);
    Matrix matrix{size, std::vector<float>(size.area())};
    parallel_for(size.height, size.width, [&](int y) {
        const std::size_t first = static_cast<std::size_t>(y) * size.width;
        Random random(seed);
        random.skip(first);
        for (std::size_t i = first; i < first + size.width; ++i) {
            matrix.pixels[i] = (picture.pixels[i] + random.uniform(0, 1)) / 256;
        }
    });
    return matrix;
}

// A band of rows becomes a band of columns, and those do not lie together in `out`. So the rung
// writes them to a matrix of their own, and a 2D copy puts them in their place.
void solve_bands(Job& job, const Solve<Job>& solve) {
    const int width = job.size.width;
    for_each_band(job.size.height, [&](int top, int rows) {
        const DeviceBuffer<float> turned(Extent{rows, width}.area());
        Job band{job.in + top * width, turned.data(), {width, rows}};
        solve(band);
        const std::size_t row_bytes = rows * sizeof(float);
        CUDA_CHECK(cudaMemcpy2D(job.out + top, job.size.height * sizeof(float), band.out, row_bytes,
                                row_bytes, width, cudaMemcpyDeviceToDevice));
    });
}

std::unique_ptr<Trial> make_trial(Matrix matrix) {
    return std::make_unique<TransposeTrial>(std::move(matrix));
}

Problem problem() {
    return {.name = "transpose",
            .options = {&input_option},
            .rungs = list_entries<Job>(),
            .trial = trial_for,
            .cases = cases,
            .standard_case = "transpose-16384",
            .small_input = {{"--size", "128x64"}},
            .any_input = any_input,
            .growing = {{"transpose, 1024x768", default_size}}};
}

}  // namespace banks::transpose
