#include "common/cuda/check.hpp"

#include <fmt/core.h>

#include <cstring>

#include "common/base/error.hpp"

#ifndef WARPBOOK_ARCHITECTURES
#define WARPBOOK_ARCHITECTURES "the simulator"
#endif

namespace warpbook {
namespace {

constexpr const char* use_simulator =
    "WARPBOOK_BACKEND=sim ./course ... runs the same code on the simulator.";

// The runtime gives one error code for a driver that is too old and for none at all.
std::string driver_advice() {
    int driver = 0;
    cudaDriverGetVersion(&driver);
    if (driver == 0) return fmt::format("No NVIDIA driver is installed. {}", use_simulator);
    return fmt::format(
        "The driver supports CUDA {}.{}, but this program was built with {}.{}: update the "
        "driver, or build with an older toolkit.",
        driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);
}

std::string architecture_advice() {
    int major = 0;
    int minor = 0;
    cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
    cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, 0);
    return fmt::format(
        "This card is sm_{0}{1}, and the program was built for {2}. Rebuild with `cmake --preset "
        "cuda -DCMAKE_CUDA_ARCHITECTURES={0}{1}`.",
        major, minor, WARPBOOK_ARCHITECTURES);
}

std::string advice(cudaError_t error) {
    switch (error) {
        case cudaErrorInsufficientDriver:
            return driver_advice();
        case cudaErrorNoDevice:
            return fmt::format("No card is visible (is CUDA_VISIBLE_DEVICES set?). {}",
                               use_simulator);
        case cudaErrorNoKernelImageForDevice:
        case cudaErrorUnsupportedPtxVersion:
            return architecture_advice();
        case cudaErrorLaunchTimeout:
        case cudaErrorUnknown:
            return "A card that also draws the desktop stops any kernel that runs for more than a "
                   "few seconds: try a smaller input or a faster rung.";
        case cudaErrorIllegalAddress:
        case cudaErrorMisalignedAddress:
            return "A kernel used a bad address; compute-sanitizer names the line.";
        default:
            return "";
    }
}

}  // namespace

std::string explain(cudaError_t error) {
    const std::string more = advice(error);
    return fmt::format("{} ({}, error {}){}{}", cudaGetErrorString(error), cudaGetErrorName(error),
                       static_cast<int>(error), more.empty() ? "" : "\n", more);
}

void check_cuda(cudaError_t error, const char* call, const char* file, int line) {
    if (error != cudaSuccess) {
        cudaGetLastError();  // reported here, so the next launch must not be blamed for it
        const char* slash = std::strrchr(file, '/');
        throw Failure("{}:{}: {} failed: {}", slash != nullptr ? slash + 1 : file, line, call,
                      explain(error));
    }
}

void finish_launches(const std::string& who) {
    const cudaError_t running = cudaDeviceSynchronize();
    const cudaError_t launching = cudaGetLastError();
    const cudaError_t error = running != cudaSuccess ? running : launching;
    if (error != cudaSuccess) {
        throw Failure("a kernel of {} failed: {}", who, explain(error));
    }
}

}  // namespace warpbook
