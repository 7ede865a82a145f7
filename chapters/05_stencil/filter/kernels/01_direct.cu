// One thread a pixel. Every weight and every neighbour comes from global memory, and every read
// goes through the border rule. It is the only rung that takes any mask.

#include "chapters/05_stencil/filter/kernels/sums.cuh"

namespace stencil::filter {
namespace {

using namespace warpbook;

template <class Number>
__global__ void filter_direct(Pass<Number> pass, const Number* weights) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= pass.in.size.width || y >= pass.in.size.height) {
        return;
    }
    const int left = x - pass.mask.width / 2;
    const int top = y - pass.mask.height / 2;
    pass.out[y * pass.in.pitch + x] =
        filtered(pass, weights, [&](int i, int j) { return pass.in.at(left + i, top + j); });
}

template <class Number>
class Direct {
public:
    explicit Direct(const Job& job) : weights_(upload_as<Number>(job.weights.grid)) {}

    void run(const Job& job) const {
        const dim3 block(32, 8);
        const dim3 grid = grid_for(job.in.size, block);
        filter_direct<Number><<<grid, block>>>(Pass<Number>(job), weights_.data());
    }

private:
    DeviceBuffer<Number> weights_;
};

const AddRung<Job> rung({.order = 1,
                         .name = "direct",
                         .idea = "pixels and weights from global memory",
                         .prepare = with_int_or_double<Direct>});

}  // namespace
}  // namespace stencil::filter
