#include "chapters/03_histogram/problem.hpp"

#include <fmt/core.h>

#include "chapters/03_histogram/device_input.hpp"
#include "common/ladder/ceiling.hpp"

namespace histogram {
namespace {

using namespace warpbook;

class HistogramTrial : public Trial {
public:
    HistogramTrial(const Input& input, int offset)
        : description_(input.description()), device_(input, offset), expected_(reference(input)) {}

    [[nodiscard]] std::string description() const override { return description_; }
    [[nodiscard]] Work work() const override { return {1e-9 * device_.bytes(), "GB/s"}; }
    std::vector<Entry> entries() override { return entries_for(device_.job); }
    Entry ceiling() override { return read_ceiling(device_.bytes()); }
    void reset() override { device_.bins.poison(); }

    std::string verify() override {
        const std::vector<Count> bins = device_.bins.download();
        for (int bin = 0; bin < bin_count; ++bin) {
            if (bins[bin] != expected_[bin]) {
                return fmt::format("bin {} holds {}, not {}", bin, bins[bin], expected_[bin]);
            }
        }
        return "";
    }

private:
    std::string description_;
    DeviceInput device_;
    std::vector<Count> expected_;
};

Case built_in_case(const std::string& name, const char* pattern, Extent size, std::uint64_t seed,
                   bool floats = false) {
    // The ceiling reads a buffer of its own.
    return scalable_case(
        "histogram-" + name, 2 * size.area() * (floats ? sizeof(float) : 1), [=](int divisor) {
            return make_trial(built_in_input(pattern, divided(size, divisor), seed, floats));
        });
}

}  // namespace

std::unique_ptr<Trial> make_trial(const Input& input, int offset) {
    return std::make_unique<HistogramTrial>(input, offset);
}

std::vector<Case> pattern_cases(Extent size, std::uint64_t seed, bool floats) {
    return {built_in_case("uniform", "random", size, seed, floats),
            built_in_case("smooth", "picture", size, seed, floats),
            built_in_case("constant", "constant", size, seed, floats)};
}

std::vector<Case> standard_cases(std::uint64_t seed) {
    std::vector<Case> cases = pattern_cases({32768, 32768}, seed, false);
    cases.push_back(built_in_case("504x501", "picture", {504, 501}, seed));
    return cases;
}

Parts parts_of(const Job& job) {
    return {job.size.height, static_cast<std::size_t>(job.size.width)};
}

// A rung starts its bins from zero, so the counts of the earlier rows are added afterwards.
void solve_parts(const Job& job, int first, int count, const Solve<Job>& solve) {
    Count earlier[bin_count] = {};
    if (first > 0) {
        CUDA_CHECK(cudaMemcpy(earlier, job.bins, sizeof earlier, cudaMemcpyDeviceToHost));
    }
    Job rows = job;
    rows.size.height = count;
    job.with_pixels(
        [&](auto* pixels) { rows.pixels = pixels + Extent{job.size.width, first}.area(); });
    solve(rows);

    Count sums[bin_count];
    CUDA_CHECK(cudaMemcpy(sums, job.bins, sizeof sums, cudaMemcpyDeviceToHost));
    for (int bin = 0; bin < bin_count; ++bin) {
        sums[bin] += earlier[bin];
    }
    CUDA_CHECK(cudaMemcpy(job.bins, sums, sizeof sums, cudaMemcpyHostToDevice));
}

}  // namespace histogram
