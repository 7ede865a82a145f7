#include <cufft.h>
#include <fmt/core.h>

#include "chapters/04_banks/magnitude/problem.hpp"
#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/cuda/buffer.hpp"

namespace banks::magnitude {

void fourier_transform(std::vector<float2>& values, Extent size) {
    const DeviceBuffer<float2> on_device(values);
    cufftHandle plan = 0;
    cufftResult status = cufftPlan2d(&plan, size.height, size.width, CUFFT_C2C);
    if (status == CUFFT_SUCCESS) {
        status = cufftExecC2C(plan, on_device.data(), on_device.data(), CUFFT_FORWARD);
        cudaDeviceSynchronize();  // the plan's scratch memory is in use until then
        cufftDestroy(plan);
    }
    if (status != CUFFT_SUCCESS) {
        throw Failure("cuFFT cannot transform {} values ({})", to_string(size),
                      status == CUFFT_ALLOC_FAILED
                          ? "out of device memory"
                          : fmt::format("error {}", static_cast<int>(status)));
    }
    CUDA_CHECK(
        cudaMemcpy(values.data(), on_device.data(), on_device.bytes(), cudaMemcpyDeviceToHost));
}

}  // namespace banks::magnitude
