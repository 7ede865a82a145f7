// The rival: the Gaussian of NVIDIA's image library. Its weights are not binomial, so it is held to
// a looser check than our rungs.

#include "chapters/05_stencil/cuda_only/npp.hpp"

#if WARPBOOK_HAS_NPP

#include <nppi_filtering_functions.h>

#include "chapters/05_stencil/filter/problem.hpp"

namespace stencil::filter {
namespace {

void run(Job& job) {
    const Source& in = job.in;
    const NppiSize size{in.size.width, in.size.height};
    const NppiMaskSize mask =
        job.weights.size.width == 3 ? NPP_MASK_SIZE_3_X_3 : NPP_MASK_SIZE_5_X_5;
    check_npp(nppiFilterGaussBorder_8u_C1R_Ctx(in.pixels, in.pitch, size, NppiPoint{0, 0}, job.out,
                                               in.pitch, size, mask, NPP_BORDER_REPLICATE,
                                               npp_context()));
}

std::string refusal(const Job& job) {
    return job.weights.is_small_gauss() ? npp_refusal(job.in, job.weights.size)
                                        : "we compare with NPP on gauss 3x3 and 5x5 only";
}

const AddRung<Job> rival({.order = 100,
                          .name = "npp",
                          .idea = "NPP's Gaussian, with weights of its own",
                          .run = run,
                          .refusal = refusal,
                          .verify = unlike_a_gaussian,
                          .kind = Kind::rival});

}  // namespace
}  // namespace stencil::filter

#endif
