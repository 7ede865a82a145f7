// The parts of CUDA that warpsim lacks, and how to recognise them.

#include "lacks.hpp"

namespace warpsim {
namespace {

struct Lack {
    const char* what;
    // Lists for is_listed.
    std::string_view headers;
    std::string_view names;
};

// The first match counts.
constexpr Lack lacks[] = {
    {"tensor cores (mma.h, wmma)", "mma.h", "nvcuda wmma"},
    {"bfloat16 and floats of 8 bits or fewer; use float or __half",
     "cuda_bf16.h cuda_fp8.h cuda_fp6.h cuda_fp4.h", "__nv_bfloat* nv_bfloat*"},
    {"the cuBLAS library", "cublas.h cublas_v2.h cublas_api.h cublasLt.h cublasXt.h", "cublas*"},
    {"the cuFFT library", "cufft.h cufftw.h cufftXt.h", "cufft*"},
    {"cuRAND's other generators; use the default, curandState or CURAND_RNG_PSEUDO_DEFAULT",
     "curand_mtgp32* curand_philox* curand_mrg32k3a.h",
     "curandStatePhilox* curandStateMRG* curandStateMtgp* curandStateSobol* curandStateScrambled*"},
    {"the cuSPARSE library", "cusparse.h cusparse_v2.h", "cusparse*"},
    {"the cuSOLVER library", "cusolver*", "cusolver*"},
    {"the cuDNN library", "cudnn*", "cudnn*"},
    {"the Thrust library", "thrust/*", "thrust"},
    {"the CUB library", "cub/*", "cub"},
    {"the CUTLASS library", "cutlass/* cute/*", "cutlass"},
    {"the NPP library", "npp.h nppi* npps* nppcore.h nppdefs.h", "nppi* npps*"},
    {"the NCCL library", "nccl.h", "nccl*"},
    {"the NVML library", "nvml.h", "nvml*"},
    {"the nvJPEG library", "nvjpeg.h", "nvjpeg*"},
    {"the NVRTC library", "nvrtc.h", "nvrtc*"},
    {"the NVTX library", "nvToolsExt* nvtx3/*", "nvtx*"},
    {"the libcu++ library (the cuda:: namespace)",
     "cuda/std/* cuda/atomic cuda/barrier cuda/pipeline cuda/semaphore cuda/latch cuda/cmath "
     "cuda/ptx cuda/functional cuda/annotated_ptr",
     "cuda"},
    {"asynchronous barriers and group copies; use __pipeline_memcpy_async",
     "cuda_awbarrier* cooperative_groups/memcpy_async.h", "__pipeline_arrive_on memcpy_async"},
    {"graphics interop", "cuda_gl_interop.h cudaGL.h cuda_egl_interop.h cuda_d3d*",
     "cudaGraphics* cudaGL*"},
    {"CUDA graphs; launch the kernels directly", "",
     "cudaGraph* cudaStreamBeginCapture cudaStreamEndCapture cudaStreamCapture* "
     "cudaKernelNodeParams"},
    {"grid-wide synchronisation (cooperative launches); split the kernel in two", "",
     "cudaLaunchCooperative* this_multi_grid multi_grid_group"},
    {"thread block clusters", "", "__cluster_dims__ this_cluster cluster_group"},
    {"launches through a function call; write kernel<<<grid, block>>>(arguments)", "",
     "cudaLaunchKernel* cudaLaunchConfig* cudaLaunchAttribute*"},
    {"texture and surface references, which CUDA 12 removed; make a cudaTextureObject_t with "
     "cudaCreateTextureObject, pass it to the kernel, and read it with tex2D<float>(object, x, y)",
     "", "texture surface textureReference cudaBindTexture* cudaUnbindTexture cudaBindSurface*"},
    {"3D copies, or 3D, layered, cubemap and mipmapped textures", "",
     "cudaExtent make_cudaExtent cudaPitchedPtr make_cudaPitchedPtr cudaMalloc3D* cudaMemcpy3D* "
     "cudaMemset3D* cudaMipmapped* tex3D* surf3D* tex1DLayered* tex2DLayered* texCubemap* "
     "tex2DLod"},
    {"warp operations without a mask, which need a card older than Volta; use the _sync forms, as "
     "in __shfl_down_sync(0xffffffff, value, 1)",
     "", "__shfl __shfl_up __shfl_down __shfl_xor __ballot __any __all"},
    {"memory pools or memory shared between processes", "",
     "cudaMemPool* cudaDeviceGetDefaultMemPool cudaIpc*"},
    {"the driver API; use the runtime API, whose names begin with cuda", "",
     "CUresult CUdevice* CUcontext CUmodule CUfunction CUstream CUevent CUDA_SUCCESS cuInit "
     "cuDevice* cuDriver* cuCtx* cuModule* cuMem* cuLaunch* cuStream* cuEvent* cuGetError*"},
};

std::string refusal(std::string_view Lack::* list, std::string_view word) {
    for (const Lack& lack : lacks) {
        if (is_listed(lack.*list, word)) {
            return std::string(refusal_start) + lack.what;
        }
    }
    return "";
}

}  // namespace

bool is_listed(std::string_view list, std::string_view word) {
    while (!list.empty()) {
        const std::string_view entry = list.substr(0, list.find(' '));
        if (entry.ends_with('*') ? word.starts_with(entry.substr(0, entry.size() - 1))
                                 : word == entry) {
            return true;
        }
        list.remove_prefix(entry.size() + (entry.size() < list.size() ? 1 : 0));
    }
    return false;
}

std::string refusal_of_header(std::string_view header) {
    return refusal(&Lack::headers, header);
}

std::string refusal_of_name(std::string_view name) {
    return refusal(&Lack::names, name);
}

}  // namespace warpsim
