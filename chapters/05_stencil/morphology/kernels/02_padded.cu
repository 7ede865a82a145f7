// One kernel copies the image into a larger one and fills in the border. The stencil then has no
// cases at all, at the price of reading and writing the image once more.

#include "chapters/05_stencil/morphology/job.hpp"
#include "common/cuda/grid.hpp"
#include "common/ladder/rung.hpp"

namespace stencil::morphology {
namespace {

using namespace warpbook;

__global__ void pad(Pixel* padded, Extent padded_size, Pass pass) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < padded_size.width && y < padded_size.height) {
        padded[y * padded_size.width + x] =
            pass.in.at(x - pass.mask_size.width / 2, y - pass.mask_size.height / 2);
    }
}

__global__ void morph_padded(Pass pass, const Pixel* padded, int padded_width) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= pass.in.size.width || y >= pass.in.size.height) {
        return;
    }
    const auto [width, height] = pass.mask_size;
    int best = pass.worst();
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column) {
            // [read]
            if (pass.mask[row * width + column] != 0) {
                best = pass.better(best, padded[(y + row) * padded_width + x + column]);
            }
            // [/read]
        }
    }
    pass.out[y * pass.in.pitch + x] = best;
}

void run(Job& job) {
    const dim3 block(32, 8);
    const Extent size = job.first().in.size;
    const Extent padded = with_reach(size, job.first().mask_size);

    // The padded copy takes up `spare`, so the first of two steps leaves its result in the output.
    // The second may overwrite that, because it reads only its own padded copy.
    const Pixel* from = job.first().in.pixels;
    for (const Step& step : job.steps) {
        Pass pass = step.pass;
        pass.in.pixels = from;
        pass.out = job.steps.back().pass.out;
        pad<<<grid_for(padded, block), block>>>(job.spare, padded, pass);
        morph_padded<<<grid_for(size, block), block>>>(pass, job.spare, padded.width);
        from = pass.out;
    }
}

const AddRung<Job> rung(
    {.order = 2, .name = "padded", .idea = "a copy with the border filled in", .run = run});

}  // namespace
}  // namespace stencil::morphology
