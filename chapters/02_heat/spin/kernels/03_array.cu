// A CUDA array stores small rectangles of cells together instead of rows, so a warp's samples are
// close in memory whichever way the plate is turned. The price is a copy of the plate, made once
// and outside the timing.

#include "chapters/02_heat/spin/kernels/filtered.cuh"

namespace heat::spin {
namespace {

__global__ void spin_array(float* picture, cudaTextureObject_t plate, int width, int height,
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

struct Array {
    explicit Array(const Job& job) {
        const cudaChannelFormatDesc one_float = cudaCreateChannelDesc<float>();
        CUDA_CHECK(cudaMallocArray(cells.receive(), &one_float, job.size.width, job.size.height));
        CUDA_CHECK(cudaMemcpy2DToArray(cells, 0, 0, job.plate, sizeof(float) * job.pitch,
                                       sizeof(float) * job.size.width, job.size.height,
                                       cudaMemcpyDeviceToDevice));
        cudaResourceDesc memory{};
        memory.resType = cudaResourceTypeArray;
        memory.res.array.array = cells;
        plate = filtered_texture(memory);
    }

    void run(const Job& job) const {
        const dim3 block(16, 32);
        spin_array<<<grid_for(job.size, block), block>>>(
            job.picture, plate.get(), job.size.width, job.size.height, job.pitch,
            job.exposure.samples, job.exposure.cosine, job.exposure.sine);
    }

    Handle<cudaArray_t, cudaFreeArray> cells;
    Texture plate;
};

const AddRung<Job> rung(
    {.order = 3,
     .name = "array",
     .idea = "the same fetch, from a CUDA array laid out for two dimensions",
     .prepare = with_setup<Array>,
     .refusal = too_large<cudaDevAttrMaxTexture2DWidth, cudaDevAttrMaxTexture2DHeight>});

}  // namespace
}  // namespace heat::spin
