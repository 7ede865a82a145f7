// A 17th column removes the conflict: 8-byte accesses are served half a warp at a time, and those
// 16 lanes now fall on 16 different pairs of banks. The tile is cheap now, but still useless.

#include "chapters/04_banks/magnitude/job.hpp"
#include "common/cuda/device.hpp"

namespace banks::magnitude {
namespace {

constexpr int side = 16;

__global__ void magnitude_padded(unsigned char* picture, const float2* spectrum, int width,
                                 int height) {
    __shared__ float2 tile[side][side + 1];
    const int x = blockIdx.x * side + threadIdx.x;
    const int y = blockIdx.y * side + threadIdx.y;
    const bool inside = x < width && y < height;
    if (inside) {
        tile[threadIdx.x][threadIdx.y] = spectrum[y * width + x];
    }
    __syncthreads();
    if (inside) {
        picture[y * width + x] = brightness(tile[threadIdx.x][threadIdx.y]);
    }
}

void run(Job& job) {
    const dim3 block(side, side);
    magnitude_padded<<<grid_for(job.size, block), block>>>(job.picture, job.spectrum,
                                                           job.size.width, job.size.height);
}

// While the card has room for a thread for each number, one number a thread is done soonest.
bool fits_at_once(const Job& job) {
    return job.size.area() <= 2048UL * device().multiprocessors;
}

const AddRung<Job> rung({.order = 3,
                         .name = "padded",
                         .idea = "a [16][17] tile: no conflict, and still no reuse",
                         .run = run,
                         .best_for = fits_at_once});

}  // namespace
}  // namespace banks::magnitude
