// What a histogram is for: its running sum, scaled to 0..255, is a table of better greys.

#include "chapters/03_histogram/count/equalise.hpp"

namespace histogram::count {
namespace {

// One block, a thread for each bin.
__global__ void make_levels(Byte* levels, const Count* bins) {
    __shared__ Count up_to[bin_count];
    __shared__ Count darkest;  // how many pixels have the darkest grey that occurs
    const int bin = threadIdx.x;
    up_to[bin] = bins[bin];
    if (bin == 0) {
        darkest = 0;
    }
    __syncthreads();

    // A prefix sum in eight rounds. All must read before any writes, hence two barriers a round.
    for (int distance = 1; distance < bin_count; distance *= 2) {
        const Count earlier = bin >= distance ? up_to[bin - distance] : 0;
        __syncthreads();
        up_to[bin] += earlier;
        __syncthreads();
    }
    if (bins[bin] != 0 && bins[bin] == up_to[bin]) {
        darkest = bins[bin];
    }
    __syncthreads();

    const Count others = up_to[bin_count - 1] - darkest;
    const Count passed = up_to[bin] > darkest ? up_to[bin] - darkest : 0;
    levels[bin] = others == 0 ? bin : (255 * passed + others / 2) / others;
}

template <class Pixel>
__global__ void apply_levels(Byte* result, const Byte* levels, const Pixel* pixels,
                             std::size_t count) {
    const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < count) {
        result[i] = levels[bin_of(pixels[i])];
    }
}

// Each pixel of the frame is the mean of up to 4x4 of the image's pixels that it covers.
template <class Pixel>
__global__ void scale_into(Frame frame, const Pixel* pixels, Extent size) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= frame.size.width || y >= frame.size.height) {
        return;
    }
    const int taps = min(4, ceil_div(size.width, frame.size.width));
    int sum = 0;
    for (int tap = 0; tap < taps * taps; ++tap) {
        const auto column = std::size_t(x * taps + tap % taps) * size.width;
        const auto row = std::size_t(y * taps + tap / taps) * size.height;
        sum += bin_of(pixels[row / (frame.size.height * taps) * size.width +
                             column / (frame.size.width * taps)]);
    }
    const Byte grey = (sum + taps * taps / 2) / (taps * taps);
    frame.corner[y * frame.pitch + x] = make_uchar4(grey, grey, grey, 255);
}

}  // namespace

void equalise(Byte* result, Byte* levels, const Job& job) {
    constexpr int threads = 256;
    const std::size_t count = job.size.area();
    const unsigned blocks = ceil_div(count, threads);
    make_levels<<<1, bin_count>>>(levels, job.bins);
    if (job.floats != nullptr) {
        apply_levels<<<blocks, threads>>>(result, levels, job.floats, count);
    } else {
        apply_levels<<<blocks, threads>>>(result, levels, job.bytes, count);
    }
}

void show_in_frame(Frame frame, const Job& job) {
    const dim3 block(32, 8);
    if (job.floats != nullptr) {
        scale_into<<<grid_for(frame.size, block), block>>>(frame, job.floats, job.size);
    } else {
        scale_into<<<grid_for(frame.size, block), block>>>(frame, job.bytes, job.size);
    }
}

}  // namespace histogram::count
