#include <algorithm>

#include "common/ladder/problem.hpp"

namespace warpbook {
namespace {

class ResultDemo : public Demo {
public:
    ResultDemo(const Problem& problem, const Request& request)
        : problem_(problem),
          request_(request),
          trial_(problem.trial(request)),
          selection_(trial_->entries(), request.variant) {}

    Menu* selection() override { return &selection_; }
    void compute() override { selection_.run(); }
    DeviceImage image() override { return trial_->result(); }

    void controls(Panel& panel) override {
        panel.text(trial_->description());
        if (trial_->controls(panel)) {
            compute();  // a paused window would not
        }
    }

    void open(const std::string& path) override {
        const auto file = std::ranges::find_if(
            problem_.options, [](const AnyOption* option) { return option->about == About::file; });
        if (file == problem_.options.end()) return Demo::open(path);
        Request changed = request_;
        changed.values[(*file)->name()] = path;
        std::unique_ptr<Trial> next = problem_.trial(changed);  // if it throws, nothing is lost
        selection_.switch_to(next->entries());
        trial_ = std::move(next);
    }

private:
    Problem problem_;
    Request request_;
    std::unique_ptr<Trial> trial_;
    Selection selection_;
};

}  // namespace

std::unique_ptr<Demo> result_demo(const Problem& problem, const Request& request) {
    return std::make_unique<ResultDemo>(problem, request);
}

}  // namespace warpbook
