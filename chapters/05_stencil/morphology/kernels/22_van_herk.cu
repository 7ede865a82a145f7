// Rectangles of any size, with a few comparisons a pixel: windows.cuh has the method. One kernel
// does both directions while its halo is small, and another does one direction at a time.

#include "chapters/05_stencil/morphology/kernels/van_herk_fused.cuh"
#include "chapters/05_stencil/morphology/kernels/van_herk_turning.cuh"

namespace stencil::morphology {
namespace {

// The turned image lies in `spare`, so every step ends in the job's output, and the next starts
// there.
void run_turning(const Job& job) {
    Source in = job.first().in;
    Pixel* out = job.steps.back().pass.out;
    const Source turned{
        job.spare, {in.size.height, in.size.width}, turned_pitch(in.size), in.border};
    for (const Step& step : job.steps) {
        const auto [width, height] = step.pass.mask_size;
        turning::launch({in, job.spare, step.pass.dilate, {1, height}}, turned.pitch);
        turning::launch({turned, out, step.pass.dilate, {1, width}}, in.pitch);
        in.pixels = out;
    }
}

void run(Job& job) {
    if (is_large(job.first().mask_size)) {
        run_turning(job);
        return;
    }
    for (const Step& step : job.steps) {
        fused::launch(step.pass);
    }
}

std::string refusal(const Job& job) {
    return job.is_rectangle ? "" : "only a rectangle splits into columns and rows";
}

const AddRung<Job> rung(
    {.order = 22,
     .name = "van-herk",
     .idea = "running minima: a few comparisons a pixel, even for a large rectangle",
     .run = run,
     .refusal = refusal});

}  // namespace
}  // namespace stencil::morphology
