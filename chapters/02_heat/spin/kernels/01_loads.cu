// Every sample is four plain loads and three blends: see four_loads() in job.hpp.

#include "chapters/02_heat/spin/job.hpp"
#include "common/cuda/device.hpp"
#include "common/ladder/parts.hpp"

namespace heat::spin {
namespace {

__global__ void spin_loads(float* picture, const float* plate, int width, int height, int pitch,
                           int top, int samples, float cosine, float sine) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = top + blockIdx.y * blockDim.y + threadIdx.y;
    if (column >= width || row >= height) {
        return;
    }
    const float2 middle = make_float2(0.5f * (width - 1), 0.5f * (height - 1));
    float2 arm = make_float2(column - middle.x, row - middle.y);
    float sum = 0;
    for (int i = 0; i < samples; ++i) {
        arm = turned(arm, cosine, sine);
        sum += four_loads(plate, width, height, pitch, middle.x + arm.x, middle.y + arm.y);
    }
    picture[row * pitch + column] = sum / samples;
}

void run(Job& job) {
    // A warp is a patch of 8 by 4 pixels. A row of 32, once turned, would cross up to 32 rows of
    // the plate, and so as many cache lines.
    const dim3 block(8, 32);
    // Any pixel may need any cell, so a tall plate cannot be cut into jobs of their own.
    for_each_band(job.size.height, [&](int top, int rows) {
        spin_loads<<<grid_for({job.size.width, rows}, block), block>>>(
            job.picture, job.plate, job.size.width, job.size.height, job.pitch, top,
            job.exposure.samples, job.exposure.cosine, job.exposure.sine);
    });
}

// A texture's first fetch is slower than a load, and a small job has too few to make up for it.
bool is_brief(const Job& job) {
    return job.exposure.samples <= 3 && job.size.area() <= 512UL * device().multiprocessors;
}

const AddRung<Job> rung({.order = 1,
                         .name = "loads",
                         .idea = "four plain loads a sample, blended by hand",
                         .run = run,
                         .best_on_simulator = true,
                         .best_for = is_brief});

}  // namespace
}  // namespace heat::spin
