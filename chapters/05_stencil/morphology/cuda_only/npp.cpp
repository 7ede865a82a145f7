// The rival: NVIDIA's image library, where the toolkit has it.

#include "chapters/05_stencil/cuda_only/npp.hpp"

#if WARPBOOK_HAS_NPP

#include <nppi_filtering_functions.h>
#include <nppi_morphological_operations.h>

#include "chapters/05_stencil/morphology/job.hpp"

namespace stencil::morphology {
namespace {

// NPP has routines of their own for rectangles and for 3x3, which are faster than its general one.
NppStatus call_npp(const Pass& pass, bool is_rectangle) {
    const Source& in = pass.in;
    const NppiSize size{in.size.width, in.size.height};
    const NppiSize mask{pass.mask_size.width, pass.mask_size.height};
    const NppiPoint centre{mask.width / 2, mask.height / 2};
    const auto call = [&](auto function, auto... mask_arguments) {
        return function(in.pixels, in.pitch, size, NppiPoint{0, 0}, pass.out, in.pitch, size,
                        mask_arguments..., NPP_BORDER_REPLICATE, npp_context());
    };
    if (!is_rectangle) {
        return call(pass.dilate ? nppiDilateBorder_8u_C1R_Ctx : nppiErodeBorder_8u_C1R_Ctx,
                    pass.mask, mask, centre);
    }
    if (pass.mask_size == Extent{3, 3}) {
        return call(pass.dilate ? nppiDilate3x3Border_8u_C1R_Ctx : nppiErode3x3Border_8u_C1R_Ctx);
    }
    return call(pass.dilate ? nppiFilterMaxBorder_8u_C1R_Ctx : nppiFilterMinBorder_8u_C1R_Ctx, mask,
                centre);
}

void run(Job& job) {
    for (const Step& step : job.steps) {
        check_npp(call_npp(step.pass, job.is_rectangle));
    }
}

std::string refusal(const Job& job) {
    return npp_refusal(job.first().in, job.first().mask_size);
}

const AddRung<Job> rival({.order = 100,
                          .name = "npp",
                          .idea = "NPP's erosion, dilation and minimum filters",
                          .run = run,
                          .refusal = refusal,
                          .kind = Kind::rival});

}  // namespace
}  // namespace stencil::morphology

#endif
