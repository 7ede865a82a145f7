// The texture unit does the sampling, from the very same memory.

#include "chapters/02_heat/spin/kernels/filtered.cuh"

namespace heat::spin {
namespace {

__global__ void spin_pitched(float* picture, cudaTextureObject_t plate, int width, int height,
                             int pitch, int samples, float cosine, float sine) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column >= width || row >= height) {
        return;
    }
    const float2 middle = make_float2(0.5f * (width - 1), 0.5f * (height - 1));
    float2 arm = make_float2(column - middle.x, row - middle.y);
    float sum = 0;
    for (int i = 0; i < samples; ++i) {
        arm = turned(arm, cosine, sine);
        sum += one_fetch(plate, middle.x + arm.x, middle.y + arm.y);
    }
    picture[row * pitch + column] = sum / samples;
}

struct Pitched {
    explicit Pitched(const Job& job) {
        cudaResourceDesc memory{};
        memory.resType = cudaResourceTypePitch2D;
        memory.res.pitch2D = {const_cast<float*>(job.plate), cudaCreateChannelDesc<float>(),
                              static_cast<std::size_t>(job.size.width),
                              static_cast<std::size_t>(job.size.height), sizeof(float) * job.pitch};
        plate = filtered_texture(memory);
    }

    void run(const Job& job) const {
        const dim3 block(16, 32);
        spin_pitched<<<grid_for(job.size, block), block>>>(
            job.picture, plate.get(), job.size.width, job.size.height, job.pitch,
            job.exposure.samples, job.exposure.cosine, job.exposure.sine);
    }

    Texture plate;
};

const AddRung<Job> rung({.order = 2,
                         .name = "pitched",
                         .idea = "one filtered fetch a sample, from a texture over the same rows",
                         .prepare = with_setup<Pitched>,
                         .refusal = too_large<cudaDevAttrMaxTexture2DLinearWidth,
                                              cudaDevAttrMaxTexture2DLinearHeight>});

}  // namespace
}  // namespace heat::spin
