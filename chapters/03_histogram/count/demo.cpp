#include <algorithm>
#include <cmath>

#include "chapters/03_histogram/count/equalise.hpp"
#include "chapters/03_histogram/count/problem.hpp"

namespace histogram::count {
namespace {

// Two columns, before and after, each with an image above its chart.
constexpr int margin = 16;
constexpr int column_width = 590;
constexpr Extent image_room{column_width - 2 * margin, 501};
constexpr int chart_top = image_room.height + 2 * margin;
constexpr int chart_height = 340;
constexpr Extent picture_size{2 * column_width, chart_top + chart_height};

class CountDemo : public Demo {
public:
    explicit CountDemo(const Request& request) : request_(request) {
        load(input_for(request));
        selection_.select(request.variant);
        selection_.run_and_wait();  // so that there are counts to draw
    }

    Menu* selection() override { return &selection_; }
    void compute() override { selection_.run(); }
    void open(const std::string& path) override { load(read_input(path)); }

    // Drawn anew only when the counts change, as they do under a rung that has a race.
    DeviceImage image() override {
        if (std::vector<Count> counts = input_->bins.download(); counts != drawn_) {
            drawn_ = std::move(counts);
            draw();
        }
        return {.pixels = picture_.data(), .size = picture_size};
    }

    void controls(Panel& panel) override {
        panel.text(description_);
        for (const std::string& pattern : pattern_names) {
            if (panel.button(pattern.c_str())) {
                load(pattern_for(request_, pattern));
                selection_.run_and_wait();
            }
        }
        panel.text("Drop an image or a .npy file on the window to count it.");
    }

private:
    void load(const Input& input) {
        selection_.release();
        input_.reset();  // first, so that the card never holds two images
        input_ = std::make_unique<DeviceInput>(input);
        selection_.switch_to(entries_for(input_->job));
        description_ = input.description();
        drawn_.clear();
    }

    // The largest rectangle of the image's shape, in the middle of a column's room.
    [[nodiscard]] Frame frame_in(int column) const {
        const Extent size = input_->job.size;
        const double scale =
            std::min(1.0 * image_room.width / size.width, 1.0 * image_room.height / size.height);
        const Extent shown{std::max<int>(1, std::lround(size.width * scale)),
                           std::max<int>(1, std::lround(size.height * scale))};
        const int x = column * column_width + (column_width - shown.width) / 2;
        const int y = margin + (image_room.height - shown.height) / 2;
        return {picture_.data() + y * picture_size.width + x, picture_size.width, shown};
    }

    void draw() {
        const Job& job = input_->job;
        const DeviceBuffer<Byte> equalised(job.size.area());
        const DeviceBuffer<Byte> levels(bin_count);
        equalise(equalised.data(), levels.data(), job);

        const std::vector<Byte> new_grey = levels.download();
        std::vector<Count> spread(bin_count);
        for (int bin = 0; bin < bin_count; ++bin) {
            spread[new_grey[bin]] += drawn_[bin];
        }
        Canvas canvas(picture_size);
        draw_chart(canvas, {0, chart_top, column_width, chart_height}, chart_of(drawn_, "Image"));
        draw_chart(canvas, {column_width, chart_top, column_width, chart_height},
                   chart_of(spread, "Equalised"));
        CUDA_CHECK(cudaMemcpy(picture_.data(), canvas.pixels().data(), picture_.bytes(),
                              cudaMemcpyHostToDevice));

        show_in_frame(frame_in(0), job);
        show_in_frame(frame_in(1), {job.size, equalised.data()});
        finish_launches("equalising");
    }

    Request request_;
    std::unique_ptr<DeviceInput> input_;
    Selection selection_;
    std::string description_;
    std::vector<Count> drawn_;
    DeviceBuffer<uchar4> picture_{picture_size.area()};
};

}  // namespace

std::unique_ptr<Demo> make_demo(const Request& request, bool /*live*/) {
    return std::make_unique<CountDemo>(request);
}

}  // namespace histogram::count
