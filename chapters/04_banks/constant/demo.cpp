// The window shows the chart of a sweep.

#include "chapters/04_banks/constant/problem.hpp"
#include "common/display/device_canvas.hpp"

namespace banks::constant {
namespace {

class ChartDemo : public Demo {
public:
    explicit ChartDemo(Request request) : request_(std::move(request)) { sweep(); }

    [[nodiscard]] bool timed() const override { return false; }
    void compute() override {}
    DeviceImage image() override { return picture_.image(); }
    void reset() override { sweep(); }

    void controls(Panel& panel) override {
        panel.text(probe::source_of_figures());
        if (!on_simulator && panel.button("Measure again")) {
            sweep();
        }
    }

private:
    void sweep() {
        picture_.upload(draw_curves(plan, probe::sweep(plan, request_.variant, request_.seed)));
    }

    Request request_;
    DeviceCanvas picture_;
};

}  // namespace

std::unique_ptr<Demo> make_demo(const Request& request, bool /*live*/) {
    return std::make_unique<ChartDemo>(request);
}

}  // namespace banks::constant
