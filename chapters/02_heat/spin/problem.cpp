#include "chapters/02_heat/spin/problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/cuda/buffer.hpp"
#include "common/ladder/ceiling.hpp"

namespace heat::spin {
namespace {

constexpr int most_samples = 1024;

const auto turn_option =
    parsed_option("--turn DEGREES", parse_float, "How far the plate turns (default 30)");
const auto samples_option =
    integer_option("--samples N", 1, most_samples, "Samples a pixel (default 32)");

Shutter shutter_for(const Request& request) {
    const Shutter usual;
    return {request.get(turn_option, usual.degrees), request.get(samples_option, usual.samples)};
}

class SpinTrial : public PictureTrial<float> {
public:
    SpinTrial(Plate plate, Shutter shutter) : plate_(std::move(plate)), shutter_(shutter) {
        const std::vector<float> cells = padded_cells(plate_);
        coldest_ = *std::ranges::min_element(cells);
        hottest_ = *std::ranges::max_element(cells);
        cells_ = DeviceBuffer<float>(cells);
        picture_ = DeviceBuffer<float>(cells.size());
        job_ = {plate_.size, pitch_for(plate_.size), exposure_for(shutter), cells_.data(),
                picture_.data()};
    }

    [[nodiscard]] std::string description() const override {
        return fmt::format("{} plate, turned {} degrees, samples a pixel: {}",
                           to_string(plate_.size), shutter_.degrees, shutter_.samples);
    }

    [[nodiscard]] Work work() const override {
        return {1e-9 * plate_.size.area() * shutter_.samples, "Gsample/s"};
    }

    std::vector<Entry> entries() override { return entries_for(job_); }
    Entry ceiling() override { return copy_ceiling(plate_.size.area() * sizeof(float)); }
    void reset() override { picture_.poison(); }

    DeviceImage result() override {
        const float top = hottest_ > coldest_ ? hottest_ : 1;
        return {job_.picture, job_.size, PixelFormat::scalar, job_.pitch,
                coldest_,     top,       "temperature"};
    }

    bool controls(Panel& panel) override {
        bool changed = panel.slider("Turn, degrees", shutter_.degrees, -360, 360);
        changed |=
            panel.slider("Samples", shutter_.samples, 1, most_samples, Panel::Scale::logarithmic);
        job_.exposure = exposure_for(shutter_);
        return changed;
    }

private:
    std::vector<float> expected() override { return reference(plate_, shutter_); }

    // The texture unit keeps only eight bits of a point's place between two cells. On each of the
    // two axes it can be out by 1/256 of a cell, and so by 1/256 of the plate's range.
    [[nodiscard]] Tolerance tolerance() const override {
        return {.absolute = (hottest_ - coldest_) * 2.0 / 256};
    }

    Plate plate_;
    Shutter shutter_;
    DeviceBuffer<float> cells_, picture_;
    float coldest_ = 0, hottest_ = 0;
    Job job_;
};

void check(const Request& request) {
    if (std::abs(shutter_for(request).degrees) > 360) {
        throw InputError("--turn must be from -360 to 360 degrees");
    }
}

std::unique_ptr<Trial> trial_for(const Request& request) {
    return make_trial(plate_for(request), shutter_for(request));
}

std::unique_ptr<Demo> demo(Request request, bool live) {
    if (live && on_simulator && !request.size) {
        request.size = {256, 256};  // so that a CPU keeps up with the sliders
    }
    return result_demo(problem(), request);
}

std::vector<Case> cases(std::uint64_t seed) {
    constexpr Extent size{2048, 2048};
    return {scalable_case("spin-32", 4 * size.area() * sizeof(float), [=](int divisor) {
        return make_trial(default_plate(divided(size, divisor), seed),
                          {.degrees = 90, .samples = 32});
    })};
}

Typed any_input(Dice& dice) {
    const int samples = dice.amount(1, 64);
    return {{"--samples", std::to_string(samples)},
            {"--size", dice.size(1e8 / (samples + 5))},
            {"--turn", std::to_string(dice.amount(1, 360))}};
}

}  // namespace

Exposure exposure_for(Shutter shutter) {
    const double step = shutter.degrees * std::numbers::pi / 180 / shutter.samples;
    return {shutter.samples, static_cast<float>(std::cos(step)),
            static_cast<float>(std::sin(step))};
}

// With room for the spare column, and every row on a multiple of 32 bytes, as textures need.
int pitch_for(Extent size) {
    return ceil_div(size.width + 1, 8) * 8;
}

std::vector<float> padded_cells(const Plate& plate) {
    const std::size_t pitch = pitch_for(plate.size);
    std::vector<float> cells(pitch * (plate.size.height + 1));
    for (std::size_t i = 0; i < plate.size.area(); ++i) {
        cells[i / plate.size.width * pitch + i % plate.size.width] =
            plate.sources[i] != 0 ? plate.sources[i] : plate.temperature[i];
    }
    return cells;
}

std::unique_ptr<Trial> make_trial(Plate plate, Shutter shutter) {
    return std::make_unique<SpinTrial>(std::move(plate), shutter);
}

Problem problem() {
    return {.name = "spin",
            .options = {&sources_option, &initial_option, &turn_option, &samples_option},
            .rungs = list_entries<Job>(),
            .trial = trial_for,
            .cases = cases,
            .standard_case = "spin-32",
            .small_input = {{"--size", "128x32"}, {"--samples", "4"}},
            .any_input = any_input,
            .check = check,
            .demo = demo};
}

}  // namespace heat::spin
