#include "common/cuda/device.hpp"

#include "common/base/error.hpp"
#include "common/base/system.hpp"
#include "common/cuda/check.hpp"

namespace warpbook {

std::string why_no_device() {
    int count = 0;
    const cudaError_t error = cudaGetDeviceCount(&count);
    return error == cudaSuccess ? "" : explain(error);
}

const Device& device() {
    static const Device found = [] {
        if (const std::string reason = why_no_device(); !reason.empty()) {
            throw Failure("no usable GPU: " + reason);
        }
        cudaDeviceProp properties{};
        CUDA_CHECK(cudaGetDeviceProperties(&properties, 0));
        return Device{properties.name, properties.multiProcessorCount,
                      static_cast<std::size_t>(properties.l2CacheSize), properties.totalGlobalMem};
    }();
    return found;
}

int device_attribute(cudaDeviceAttr attribute) {
    int value = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&value, attribute, 0));
    return value;
}

bool has_watchdog() {
    const std::string setting = variable("WARPBOOK_WATCHDOG");
    if (!setting.empty() && setting != "on" && setting != "off") {
        throw InputError("WARPBOOK_WATCHDOG is '" + setting + "'; it must be on or off");
    }
    return setting.empty() ? device_attribute(cudaDevAttrKernelExecTimeout) != 0 : setting == "on";
}

std::string describe_backend() {
    return on_simulator ? "simulator (CPU)" : "GPU: " + device().name;
}

}  // namespace warpbook
