// The rival: the filters of NVIDIA's image library. It rounds down, and its Gaussian's weights are
// not binomial, so it is held to looser checks than our rungs.

#include "chapters/05_stencil/cuda_only/npp.hpp"

#if WARPBOOK_HAS_NPP

#include <nppi_filtering_functions.h>

#include <algorithm>

#include "chapters/05_stencil/filter/problem.hpp"
#include "common/cuda/buffer.hpp"

namespace stencil::filter {
namespace {

// For the sides 3, 5 and so on.
constexpr NppiMaskSize gauss_masks[] = {
    NPP_MASK_SIZE_3_X_3,   NPP_MASK_SIZE_5_X_5,   NPP_MASK_SIZE_7_X_7,  NPP_MASK_SIZE_9_X_9,
    NPP_MASK_SIZE_11_X_11, NPP_MASK_SIZE_13_X_13, NPP_MASK_SIZE_15_X_15};

// NPP turns a convolution's mask half round itself, so it gets the mask as the user gave it.
DeviceBuffer<float> upload_turned_back(const Weights& weights) {
    std::vector<float> turned(weights.grid.size());
    std::transform(weights.grid.rbegin(), weights.grid.rend(), turned.begin(),
                   [&](double weight) { return static_cast<float>(weight / weights.divisor); });
    return DeviceBuffer<float>(turned);
}

struct Npp {
    explicit Npp(const Job& job) : weights(upload_turned_back(job.weights)) {}

    void run(const Job& job) const {
        const Source& in = job.in;
        const NppiSize size{in.size.width, in.size.height};
        const NppiSize mask{job.weights.size.width, job.weights.size.height};
        const NppiPoint centre{mask.width / 2, mask.height / 2};
        const auto call = [&](auto filter, auto... its_mask) {
            check_npp(filter(in.pixels, in.pitch, size, NppiPoint{0, 0}, job.out, in.pitch, size,
                             its_mask..., NPP_BORDER_REPLICATE, npp_context()));
        };
        if (job.weights.op == Op::gauss) {
            call(nppiFilterGaussBorder_8u_C1R_Ctx, gauss_masks[mask.width / 2 - 1]);
        } else if (job.weights.is_plain_box()) {
            call(nppiFilterBoxBorder_8u_C1R_Ctx, mask, centre);
        } else {
            call(nppiFilterBorder32f_8u_C1R_Ctx, weights.data(), mask, centre);
        }
    }

    DeviceBuffer<float> weights;
};

std::string refusal(const Job& job) {
    const Weights& weights = job.weights;
    const auto [width, height] = weights.size;
    if (weights.op == Op::sobel) {
        return "NPP's Sobel filters give one direction each, and not the gradient's length";
    }
    if (weights.op == Op::gauss && (width != height || width < 3 || width > 15)) {
        return "NPP's Gaussians are the squares from 3x3 to 15x15";
    }
    if (weights.op != Op::gauss && !weights.is_plain_box() && weights.error_in_floats() >= 0.5) {
        return "NPP adds in floats, which are too coarse for these weights";
    }
    return npp_refusal(job.in, weights.size);
}

std::string verify(Job& job) {
    return job.weights.op == Op::gauss ? unlike_a_gaussian(job) : more_than_rounding(job);
}

const AddRung<Job> rival({.order = 100,
                          .name = "npp",
                          .idea = "NPP's filters, which round in their own way",
                          .prepare = with_setup<Npp>,
                          .refusal = refusal,
                          .verify = verify,
                          .kind = Kind::rival});

}  // namespace
}  // namespace stencil::filter

#endif
