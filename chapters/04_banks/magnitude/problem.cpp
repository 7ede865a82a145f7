#include "chapters/04_banks/magnitude/problem.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "chapters/04_banks/input.hpp"
#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/cuda/buffer.hpp"
#include "common/io/sample_picture.hpp"
#include "common/ladder/ceiling.hpp"

namespace banks::magnitude {
namespace {

constexpr Extent default_size{1024, 768};

const auto centre_option =
    flag_option("--centre", "Put frequency zero in the middle").is_about(About::view);
const auto gain_option = parsed_option("--gain G", parse_float, "Brighten the spectrum (default 1)")
                             .is_about(About::view);

class MagnitudeTrial : public PictureTrial<std::uint8_t> {
public:
    MagnitudeTrial(Grey image, std::shared_ptr<View> view)
        : image_(std::move(image)), view_(std::move(view)) {}

    [[nodiscard]] std::string description() const override {
        return fmt::format("the magnitudes of a {} spectrum", to_string(job_.size));
    }

    [[nodiscard]] Work work() const override {
        return {1e-9 * (spectrum_.bytes() + picture_.bytes()), "GB/s"};
    }

    std::vector<Entry> entries() override { return entries_for(job_); }
    Entry ceiling() override { return read_ceiling(spectrum_.bytes()); }
    DeviceImage result() override { return {job_.picture, job_.size, PixelFormat::grey8}; }

    // Not the usual poison, which is 255: so is every bright pixel.
    void reset() override { picture_.fill_bytes(0xa5); }

    bool controls(Panel& panel) override {
        bool changed = panel.checkbox("frequency zero in the middle", view_->centre);
        int gain = static_cast<int>(view_->gain);
        if (panel.slider("gain", gain, 1, 1000, Panel::Scale::logarithmic)) {
            view_->gain = gain;
            changed = true;
        }
        panel.text("Drop an image here to see its spectrum.");
        if (changed) {
            values_ = spectrum_of(image_, *view_);
            spectrum_.upload(values_);
        }
        return changed;
    }

private:
    std::vector<std::uint8_t> expected() override { return reference(values_); }

    Grey image_;
    std::shared_ptr<View> view_;
    std::vector<float2> values_ = spectrum_of(image_, *view_);
    DeviceBuffer<float2> spectrum_{values_};
    DeviceBuffer<unsigned char> picture_{values_.size()};
    Job job_{spectrum_.data(), picture_.data(), image_.size};
};

std::shared_ptr<View> view_for(const Request& request) {
    return std::make_shared<View>(View{request.get(gain_option, 1), request.get(centre_option)});
}

Grey image_for(const Request& request) {
    return request.has(input_option)
               ? read_grey_image(request.get(input_option))
               : sample_picture(request.size.value_or(default_size), request.seed);
}

void check(const Request& request) {
    if (const float gain = request.get(gain_option, 1); gain <= 0 || gain > 1e6f) {
        throw InputError("--gain must be above 0 and at most 1000000");
    }
    if (request.bench && !request.check && !request.size && !request.has(input_option)) {
        request.note_unused({"--centre", "--gain"}, "--bench times the standard cases");
    }
}

std::unique_ptr<Trial> trial_for(const Request& request) {
    return make_trial(image_for(request), view_for(request));
}

// The trials of one window share their view, so that a dropped image keeps the panel's settings.
std::unique_ptr<Demo> demo(const Request& request, bool /*live*/) {
    Problem shown = problem();
    shown.trial = [view = view_for(request)](const Request& each) {
        return make_trial(image_for(each), view);
    };
    return result_demo(shown, request);
}

std::vector<Case> cases(std::uint64_t seed) {
    constexpr Extent size{8192, 2048};
    const std::size_t bytes = 3 * size.area() * sizeof(float2);
    return {scalable_case("magnitude-8192x2048", bytes, [=](int divisor) {
        return make_trial(sample_picture(divided(size, divisor), seed));
    })};
}

Typed any_input(Dice& dice) {
    return {{"--size", dice.size(2e7)}};
}

}  // namespace

std::vector<float2> spectrum_of(const Grey& image, View view) {
    require_device_memory(image.size.area() * (sizeof(float2) + 1));
    auto values = mapped(image.pixels, [&](int grey) { return make_float2(view.gain * grey, 0); });
    if (values.size() > 1) {  // one value is its own transform
        fourier_transform(values, image.size);
    }
    if (view.centre) {
        const auto [width, height] = image.size;
        std::rotate(values.begin(), values.end() - height / 2 * width, values.end());
        for (auto row = values.begin(); row != values.end(); row += width) {
            std::rotate(row, row + width - width / 2, row + width);
        }
    }
    return values;
}

void solve_bands(Job& job, const Solve<Job>& solve) {
    const int width = job.size.width;
    for_each_band(job.size.height, [&](int top, int rows) {
        Job band{job.spectrum + top * width, job.picture + top * width, {width, rows}};
        solve(band);
    });
}

std::unique_ptr<Trial> make_trial(Grey image, std::shared_ptr<View> view) {
    return std::make_unique<MagnitudeTrial>(std::move(image), std::move(view));
}

Problem problem() {
    return {.name = "magnitude",
            .options = {&input_option, &centre_option, &gain_option},
            .rungs = list_entries<Job>(),
            .trial = trial_for,
            .cases = cases,
            .standard_case = "magnitude-8192x2048",
            .small_input = {{"--size", "128x64"}},
            .any_input = any_input,
            .check = check,
            .demo = demo,
            .growing = {{"magnitude, 1024x768", default_size}}};
}

}  // namespace banks::magnitude
