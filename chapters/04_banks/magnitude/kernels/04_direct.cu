// Data that is read once belongs in registers. What this problem needs is many bytes in flight:
// enough threads to fill the card, each with two 16-byte loads and one 4-byte store.

#include "chapters/04_banks/magnitude/job.hpp"

namespace banks::magnitude {
namespace {

__global__ void magnitude_direct(unsigned char* picture, const float2* spectrum, int count) {
    const int first = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    if (first + 4 <= count) {
        const float4 ab = *reinterpret_cast<const float4*>(&spectrum[first]);
        const float4 cd = *reinterpret_cast<const float4*>(&spectrum[first + 2]);
        *reinterpret_cast<uchar4*>(&picture[first]) =
            make_uchar4(brightness({ab.x, ab.y}), brightness({ab.z, ab.w}),
                        brightness({cd.x, cd.y}), brightness({cd.z, cd.w}));
    } else {
        for (int i = first; i < count; ++i) {
            picture[i] = brightness(spectrum[i]);
        }
    }
}

void run(Job& job) {
    constexpr int threads = 256;
    const int count = static_cast<int>(job.size.area());
    magnitude_direct<<<ceil_div(count, 4 * threads), threads>>>(job.picture, job.spectrum, count);
}

const AddRung<Job> rung({.order = 4,
                         .name = "direct",
                         .idea = "no shared memory: a full grid, four values a thread",
                         .run = run,
                         .any_height = true});

}  // namespace
}  // namespace banks::magnitude
