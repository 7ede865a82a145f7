#include "chapters/04_banks/computation.hpp"

#include "common/display/save_image.hpp"

namespace banks {
namespace {

using namespace warpbook;

class ResultDemo : public Demo {
public:
    ResultDemo(const MatrixProblem& problem, const Request& request)
        : problem_(problem),
          request_(request),
          computation_(problem.prepare(request)),
          selection_(computation_->entries(), request.options.variant) {}

    Selection* selection() override { return &selection_; }
    void compute() override { selection_.run(); }
    DeviceImage image() override { return computation_->result(); }

    void controls(Panel& panel) override {
        panel.text(computation_->description());
        if (problem_.controls(panel, request_)) {
            load(request_);
            compute();
        }
    }

    void open(const std::string& path) override {
        if (!problem_.takes_a_file()) {
            Demo::open(path);
        }
        Request request = request_;
        request.input = path;
        load(request);
        request_.input = path;
    }

private:
    void load(const Request& request) {
        std::unique_ptr<Computation> next = problem_.prepare(request);
        selection_ = Selection::nearest(next->entries(), selection_.wanted());
        computation_ = std::move(next);
    }

    const MatrixProblem& problem_;
    Request request_;
    std::unique_ptr<Computation> computation_;
    Selection selection_;
};

}  // namespace

void MatrixProblem::write_output(const Request& request, const std::string& extension) const {
    const std::unique_ptr<Computation> computation = prepare(request);
    Selection(computation->entries(), request.options.variant).run_and_wait();
    save_image(computation->result(), request.options.output, extension);
}

std::unique_ptr<Demo> MatrixProblem::demo(const Request& request) const {
    return std::make_unique<ResultDemo>(*this, request);
}

}  // namespace banks
