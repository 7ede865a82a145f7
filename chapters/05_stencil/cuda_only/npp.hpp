#pragma once

// NPP is a separate part of the CUDA toolkit. The build defines WARPBOOK_HAS_NPP where it finds it.
#if WARPBOOK_HAS_NPP

#include <nppdefs.h>

#include <string>

#include "chapters/05_stencil/source.hpp"
#include "common/base/error.hpp"
#include "common/cuda/device.hpp"

namespace stencil {

// Every NPP call must be told about the card and the stream.
inline const NppStreamContext& npp_context() {
    static const NppStreamContext context = [] {
        NppStreamContext filled{};
        filled.nMultiProcessorCount = device_attribute(cudaDevAttrMultiProcessorCount);
        filled.nMaxThreadsPerMultiProcessor =
            device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor);
        filled.nMaxThreadsPerBlock = device_attribute(cudaDevAttrMaxThreadsPerBlock);
        filled.nSharedMemPerBlock = device_attribute(cudaDevAttrMaxSharedMemoryPerBlock);
        filled.nCudaDevAttrComputeCapabilityMajor =
            device_attribute(cudaDevAttrComputeCapabilityMajor);
        filled.nCudaDevAttrComputeCapabilityMinor =
            device_attribute(cudaDevAttrComputeCapabilityMinor);
        return filled;
    }();
    return context;
}

inline void check_npp(NppStatus status) {
    if (status < NPP_SUCCESS) {
        throw Failure("NPP failed with status " + std::to_string(status));
    }
}

// Why NPP is not tried on this job, or "".
inline std::string npp_refusal(const Source& in, Extent mask) {
    if (in.border != Border::clamp) {
        return "NPP's only border is clamp";
    }
    const bool ordinary =
        mask.width <= in.size.width && mask.height <= in.size.height && in.size.height <= 65535;
    return ordinary ? "" : "we compare with NPP only on images from the mask's size to 65535 rows";
}

}  // namespace stencil

#endif
