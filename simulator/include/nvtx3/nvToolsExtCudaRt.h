#pragma once

// Names for a profiler to show. None is listening.

#include <cuda_runtime.h>
#include <nvtx3/nvToolsExt.h>

inline void nvtxNameCudaDeviceA(int /*device*/, const char* /*name*/) {}
inline void nvtxNameCudaDeviceW(int /*device*/, const wchar_t* /*name*/) {}
inline void nvtxNameCudaStreamA(cudaStream_t /*stream*/, const char* /*name*/) {}
inline void nvtxNameCudaStreamW(cudaStream_t /*stream*/, const wchar_t* /*name*/) {}
inline void nvtxNameCudaEventA(cudaEvent_t /*event*/, const char* /*name*/) {}
inline void nvtxNameCudaEventW(cudaEvent_t /*event*/, const wchar_t* /*name*/) {}

#define nvtxNameCudaDevice nvtxNameCudaDeviceA
#define nvtxNameCudaStream nvtxNameCudaStreamA
#define nvtxNameCudaEvent nvtxNameCudaEventA
