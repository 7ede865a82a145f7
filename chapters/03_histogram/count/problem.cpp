#include "chapters/03_histogram/count/problem.hpp"

#include <fmt/core.h>

#include "chapters/03_histogram/count/occupancy.hpp"
#include "common/io/csv.hpp"
#include "common/io/npy.hpp"
#include "common/ladder/ceiling.hpp"

namespace histogram::count {
namespace {

constexpr Extent default_size{504, 501};  // small, and not a multiple of any block's size

Option<bool> report_option(const char* name, const char* help) {
    return flag_option(name, help)
        .is_about(About::report)
        .excluding({"--check", "--bench", "--output"},
                   "--timeline and --occupancy print reports of their own");
}

const auto input_option =
    file_option("--input FILE", "An image, or a .npy of bytes or floats")
        .excluding({"--size", "--pattern", "--floats"}, "that describes the built-in input");
const auto pattern_option =
    choice_option("--pattern NAME", pattern_names, "The built-in input (default picture)");
const auto floats_option =
    flag_option("--floats", "Make the built-in input floats instead of bytes");
const auto timeline_option =
    report_option("--timeline", "Time each step of one call, from context to download");
const auto occupancy_option =
    report_option("--occupancy", "Show how many blocks of each rung fit on an SM");

class CountTrial : public CheckedTrial<std::vector<Count>> {
public:
    CountTrial(Input input, int offset)
        : description_(input.description()), device_(input, offset), input_(std::move(input)) {}

    [[nodiscard]] std::string description() const override { return description_; }
    [[nodiscard]] Work work() const override { return {1e-9 * device_.bytes(), "GB/s"}; }
    std::vector<Entry> entries() override { return entries_for(device_.job); }
    Entry ceiling() override { return read_ceiling(device_.bytes()); }
    void reset() override { device_.bins.poison(); }

    void save(const std::string& path, const std::string& extension) override {
        const std::vector<Count> counts = device_.bins.download();
        if (extension == ".png") {
            Canvas canvas({1100, 620});
            draw_chart(canvas, canvas.bounds(), chart_of(counts, description_));
            canvas.write_png(path);
        } else if (extension == ".npy") {
            const std::vector<std::uint64_t> values(counts.begin(), counts.end());
            write_npy(path, {values.size()}, values.data());
        } else {
            CsvWriter csv(path);
            csv.write_row({"value", "count"});
            for (int bin = 0; bin < bin_count; ++bin) {
                csv.write_row({std::to_string(bin), std::to_string(counts[bin])});
            }
            csv.commit();
        }
    }

private:
    // The host's copy of the image may be a gigabyte, and is not needed again.
    std::vector<Count> expected() override { return reference(std::exchange(input_, {})); }

    std::string differences(const std::vector<Count>& answer) override {
        return compare(device_.bins.data(), answer, {});
    }

    std::string description_;
    DeviceInput device_;
    Input input_;
};

std::unique_ptr<Trial> trial_for(const Request& request) {
    return make_trial(input_for(request));
}

void check(const Request& request) {
    if (request.has(occupancy_option) && !request.has(timeline_option) && !request.explain &&
        !request.has(input_option)) {
        request.note_unused({"--size", "--pattern", "--seed"}, "occupancy depends on no pixel");
    }
}

bool report(const Request& request) {
    const bool timeline = request.has(timeline_option);
    const bool occupancy = request.has(occupancy_option);
    if (timeline) {  // first, while there is still no context
        fmt::print("{}{}", timeline_report(input_for(request), request.variant),
                   occupancy ? "\n" : "");
    }
    if (occupancy) {
        const bool floats =
            request.has(input_option) ? input_for(request).floats() : request.has(floats_option);
        fmt::print("{}", occupancy_report(floats, request.variant));
    }
    return timeline || occupancy;
}

Case built_in_case(const std::string& name, const char* pattern, Extent size, std::uint64_t seed,
                   bool floats = false) {
    // The ceiling reads a buffer of its own.
    return scalable_case(
        "histogram-" + name, 2 * size.area() * (floats ? sizeof(float) : 1), [=](int divisor) {
            return make_trial(built_in_input(pattern, divided(size, divisor), seed, floats));
        });
}

std::vector<Case> pattern_cases(Extent size, std::uint64_t seed, bool floats) {
    return {built_in_case("uniform", "random", size, seed, floats),
            built_in_case("smooth", "picture", size, seed, floats),
            built_in_case("constant", "constant", size, seed, floats)};
}

std::vector<Case> cases(std::uint64_t seed) {
    std::vector<Case> all = pattern_cases({32768, 32768}, seed, false);
    all.push_back(built_in_case("504x501", "picture", default_size, seed));
    return all;
}

// The time depends on the pixels, so every pattern is timed unless the user has named an input.
std::vector<Case> own_cases(const Request& request) {
    if (request.has(input_option) || request.has(pattern_option)) {
        return {{"histogram", [request](int /*divisor*/) { return trial_for(request); }}};
    }
    return pattern_cases(request.size.value_or(default_size), request.seed,
                         request.has(floats_option));
}

std::vector<Study> studies(std::uint64_t seed) {
    const auto timeline = [seed](bool /*quick*/) {
        return std::vector{timeline_table(built_in_input("picture", default_size, seed))};
    };
    const auto occupancy = [](bool /*quick*/) { return std::vector{occupancy_table(false, "")}; };
    return {{.name = "histogram-timeline", .measure = timeline, .first = true},
            {.name = "histogram-occupancy", .measure = occupancy}};
}

Typed any_input(Dice& dice) {
    return {{"--size", dice.size(max_area)},
            {"--pattern", dice.one_of({"picture", "random", "constant"})}};
}

}  // namespace

Input pattern_for(const Request& request, const std::string& pattern) {
    return built_in_input(pattern, request.size.value_or(default_size), request.seed,
                          request.has(floats_option));
}

Input input_for(const Request& request) {
    return request.has(input_option) ? read_input(request.get(input_option))
                                     : pattern_for(request, request.get(pattern_option, "picture"));
}

std::unique_ptr<Trial> make_trial(Input input, int offset) {
    return std::make_unique<CountTrial>(std::move(input), offset);
}

int rows_of(const Job& job) {
    return job.size.height;
}

void solve_bands(Job& job, const Solve<Job>& solve) {
    for_each_band(job.size.height,
                  [&](int first, int count) { solve_parts(job, first, count, solve); });
}

Parts parts_of(const Job& job) {
    return {job.size.height, static_cast<std::size_t>(job.size.width)};
}

// A rung starts its bins from zero, so the counts of the earlier rows are added afterwards.
void solve_parts(const Job& job, int first, int count, const Solve<Job>& solve) {
    const auto earlier =
        first > 0 ? from_device(job.bins, bin_count) : std::vector<Count>(bin_count);
    Job rows = job;
    rows.size.height = count;
    const std::size_t skipped = Extent{job.size.width, first}.area();
    if (job.floats != nullptr) {
        rows.floats += skipped;
    } else {
        rows.bytes += skipped;
    }
    solve(rows);

    std::vector<Count> sums = from_device(job.bins, bin_count);
    for (int bin = 0; bin < bin_count; ++bin) {
        sums[bin] += earlier[bin];
    }
    CUDA_CHECK(
        cudaMemcpy(job.bins, sums.data(), bin_count * sizeof(Count), cudaMemcpyHostToDevice));
}

Problem problem() {
    return {.name = "count",
            .options = {&input_option, &pattern_option, &floats_option, &timeline_option,
                        &occupancy_option},
            .rungs = list_entries<Job>(),
            .trial = trial_for,
            .cases = cases,
            .standard_case = "histogram-uniform",
            .small_input = {{"--size", "128x128"}},
            .any_input = any_input,
            .check = check,
            .demo = make_demo,
            .report = report,
            .own_cases = own_cases,
            .studies = studies,
            .growing = {{"504x501 pixels", default_size}}};
}

}  // namespace histogram::count
