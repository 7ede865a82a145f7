// The parts of CUDA that warpsim lacks, and how to recognise them.

#include "lacks.hpp"

namespace warpsim {
namespace {

struct Lack {
    const char* what;
    // Lists for is_listed. A name that a program might well have for its own is listed with what
    // follows it, as in `any(`. A member of one of CUDA's types is listed as `::member`. No prefix
    // may be so short that it takes in a misspelling of something that warpsim has.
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
     "curandStatePhilox* curandStateMRG* curandStateMtgp* curandStateSobol* curandStateScrambled* "
     "CURAND_RNG_* curandStateTest* curand4 curand_uniform4* curand_uniform2_double "
     "curand_normal4* curand_log_normal4* curand_poisson4 curand_mtgp32* curand_MRG* "
     "curand_Philox* curandMakeMTGP32* mtgp32* MTGP* skipahead_subsequence curandDirectionVector* "
     "curandGetDirectionVectors* curandGetScrambleConstants* CURAND_DIRECTION_* "
     "CURAND_SCRAMBLED_*"},
    {"cuRAND's discrete distributions or its inner parts",
     "curand_discrete* curand_globals.h curand_precalc.h curand_normal_static.h",
     "curandCreatePoissonDistribution curandDestroyDistribution curandDiscrete* "
     "curandDistribution* "
     "curandHistogram* curand_discrete* curandGenerateBinomial* curandGeneratePoissonMethod "
     "curandMethod* curandGetProperty curand_box_muller* curand_poisson_* CURAND_2P* "
     "CURAND_PI_DOUBLE CURAND_SQRT2*"},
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
    {"the CUPTI library", "cupti*", "cupti*"},
    {"the types that NVIDIA's libraries share", "library_types.h",
     "cudaDataType* CUDA_R_* CUDA_C_* cudaEmulation* CUDA_EMULATION_* libraryPropertyType* "
     "MAJOR_VERSION MINOR_VERSION PATCH_LEVEL"},
    {"this part of NVTX; ranges, marks and names are accepted",
     "nvToolsExtCuda.h nvToolsExtSync.h nvToolsExtOpenCL.h nvtx3/nvToolsExtCuda.h "
     "nvtx3/nvToolsExtSync.h nvtx3/nvToolsExtOpenCL.h nvtx3/nvToolsExtCounters.h "
     "nvtx3/nvToolsExtMem* nvtx3/nvToolsExtPayload* nvtx3/nvToolsExtSemantics*",
     "nvtxResource* nvtxDomainResource* NVTX_RESOURCE_* nvtxNameCuDevice* nvtxNameCuContext* "
     "nvtxNameCuStream* nvtxNameCuEvent* named_category* registered_string*"},
    {"the libcu++ library (the cuda:: namespace)",
     "cuda/std/* cuda/atomic cuda/barrier cuda/pipeline cuda/semaphore cuda/latch cuda/cmath "
     "cuda/ptx cuda/functional cuda/annotated_ptr",
     "cuda"},
    {"asynchronous barriers and group copies; use __pipeline_memcpy_async",
     "cuda_awbarrier* cooperative_groups/memcpy_async.h",
     "__pipeline_arrive_on memcpy_async __mbarrier_* __nv_memcpy_async_*"},
    {"numbered barriers, or arriving at a barrier without waiting; use __syncthreads or a group's "
     "sync",
     "", "__barrier_sync* ::barrier_arrive ::barrier_wait ::arrival_token"},
    {"graphics interop",
     "cuda_gl_interop.h cudaGL.h cuda_egl_interop.h cuda_vdpau_interop.h cuda_d3d*",
     "cudaGraphics* cudaGL* cudaArrayColorAttachment"},
    {"memory and semaphores of other APIs and devices", "",
     "cudaExternal* cudaImportExternal* cudaDestroyExternal* cudaSignalExternal* cudaWaitExternal* "
     "CUexternal* cudaNvSci* cudaDeviceGetNvSci* cudaFlushGPUDirect* cudaGPUDirect* "
     "cudaDeviceFlushGPUDirect* cudaHostRegisterIoMemory"},
    {"CUDA graphs; launch the kernels directly", "",
     "cudaGraph* CUgraph* cudaStreamBeginCapture* cudaStreamEndCapture cudaStreamCapture* "
     "cudaStreamIsCapturing cudaStreamGetCaptureInfo cudaStreamUpdateCapture* "
     "cudaStreamAddCapture* cudaStreamSetCapture* cudaThreadExchangeStreamCaptureMode "
     "cudaStreamGraph* cudaGetCurrentGraphExec cudaDeviceGetGraph* cudaDeviceSetGraph* "
     "cudaDeviceGraph* cudaUserObject* CUuserObject* cudaKernelNode* cudaChildGraph* "
     "cudaConditionalNode* cudaHostNode* cudaMemAllocNode* cudaMemFreeNode* cudaMemcpyNode* "
     "cudaMemsetParams* cudaEventRecordNode* cudaEventWaitNode* cudaEventRecordExternal "
     "cudaEventWaitExternal ::deviceUpdatableKernelNode"},
    {"grid-wide synchronisation (cooperative launches); split the kernel in two", "",
     "cudaLaunchCooperative* this_multi_grid multi_grid_group cudaCG* ::cooperative"},
    {"thread block clusters", "",
     "__cluster* __isClusterShared __isCtaShared __threadfence_cluster this_cluster cluster_group "
     "cudaCluster* cudaOccupancyMaxActiveClusters cudaOccupancyMaxPotentialClusterSize "
     "cudaFuncAttributeCluster* cudaFuncAttributeRequiredCluster* "
     "cudaFuncAttributeNonPortableCluster* ::cluster* ::num_clusters ::dim_clusters "
     "::requiredCluster* ::preferredCluster* ::nonPortableCluster*"},
    {"dynamic parallelism; launch each kernel from the host", "",
     "cudaLaunchDevice* cudaGetParameterBuffer* cudaStreamTailLaunch cudaStreamFireAndForget "
     "cudaLimitDevRuntime*"},
    {"kernels that start before the one ahead of them ends", "",
     "cudaGridDependencySynchronize cudaTriggerProgrammatic* ::programmatic* "
     "::launchCompletionEvent"},
    {"memory synchronisation domains", "",
     "cudaLaunchMemSync* cudaStreamAttributeMemSync* ::memSyncDomain*"},
    {"launches through a function call; write kernel<<<grid, block>>>(arguments)", "",
     "cudaLaunchKernel* cudaLaunchConfig* cudaLaunchAttribute* cudaConfigureCall cudaSetupArgument "
     "::sharedMemCarveout ::nvlinkUtil*"},
    {"loading kernels at run time, or handles to them", "",
     "cudaLibrary* cudalibrary* cudaJit* cudaPreferBinary cudaPreferPtx cudaKernel_t "
     "cudaKernelSetAttribute* cudaGetKernel cudaFunction_t cudaGetFuncBySymbol cudaFuncGetName "
     "cudaFuncGetParamInfo CUfunc_st CUkern_st CUlib_st"},
    {"this occupancy calculation; use cudaOccupancyMaxActiveBlocksPerMultiprocessor",
     "cuda_occupancy.h", "cudaOccupancyAvailableDynamicSMemPerBlock"},
    {"texture and surface references, which CUDA 12 removed; make a cudaTextureObject_t with "
     "cudaCreateTextureObject, pass it to the kernel, and read it with tex2D<float>(object, x, y)",
     "",
     "texture< surface< textureReference cudaBindTexture* cudaUnbindTexture cudaBindSurface* "
     "cudaTextureType* cudaSurfaceType* cudaSurfaceFormatMode cudaFormatMode*"},
    {"3D copies, or 3D, layered, cubemap and mipmapped textures", "",
     "cudaExtent make_cudaExtent cudaPitchedPtr make_cudaPitchedPtr cudaPos make_cudaPos "
     "cudaOffset3D cudaMalloc3D* cudaMemcpy3D* cudaMemset3D* cudaArrayLayered cudaArrayCubemap "
     "cudaMipmapped* cudaMallocMipmapped* cudaFreeMipmapped* cudaGetMipmapped* ::mipmap tex3D* "
     "surf3D* tex1DLayered* tex2DLayered* surf1DLayered* surf2DLayered* texCubemap* surfCubemap* "
     "tex1DLod tex2DLod tex1DGrad tex2DGrad"},
    {"gathering four texels at once; read each with tex2D", "",
     "tex2Dgather cudaArrayTextureGather"},
    {"half, packed and compressed texels, or views of a texture in another format", "",
     "cudaCreateChannelDescHalf* cudaCreateChannelDescNV12 cudaChannelFormatKindNV12 "
     "cudaChannelFormatKindSignedBlock* cudaChannelFormatKindUnsignedBlock* "
     "cudaChannelFormatKindSignedNormalized* cudaChannelFormatKindUnsignedNormalized* "
     "cudaResourceView* cudaResView*"},
    {"sparse arrays", "",
     "cudaArraySparse* cudaArrayGetSparse* cudaArrayDeferredMapping cudaArrayMemoryRequirements "
     "cudaArrayGetMemoryRequirements"},
    {"asking an array, a texture or a surface how it was made; keep the description", "",
     "cudaArrayGetInfo cudaArrayGetPlane cudaGetTextureObject* cudaGetSurfaceObject*"},
    {"this copy of an array; use cudaMemcpy2DToArray, cudaMemcpy2DFromArray or their Async forms",
     "",
     "cudaMemcpyArrayToArray cudaMemcpy2DArrayToArray cudaMemcpyToArrayAsync "
     "cudaMemcpyFromArrayAsync"},
    {"batches of copies, prefetches and discards; make one call for each", "",
     "cudaMemcpyBatch* cudaMemcpyAttributes cudaMemcpyFlag* cudaMemcpyOperand* "
     "cudaMemcpySrcAccess* cudaMemPrefetchBatch* cudaMemDiscard*"},
    {"where the pages of managed memory are", "", "cudaMemRange*"},
    {"memory that kernels may only read; register it with cudaHostRegisterDefault", "",
     "cudaHostRegisterReadOnly"},
    {"memory pools or memory shared between processes", "",
     "cudaMemPool* CUmemPool* cudaDeviceGetDefaultMemPool cudaDeviceGetMemPool "
     "cudaDeviceSetMemPool cudaMemGetDefaultMemPool cudaMemGetMemPool cudaMemSetMemPool "
     "cudaMallocFromPoolAsync cudaMemAccess* cudaMemAllocation* cudaMemHandleType* cudaMemFabric* "
     "cudaIpc* CUDA_IPC_* cudaEventInterprocess"},
    {"the links between devices and to the host, or NUMA nodes", "",
     "cudaDeviceGetP2P* cudaDeviceP2PAttr cudaDevP2PAttr* cudaDeviceGetHostAtomic* "
     "cudaAtomicOperation* cudaAtomicCapability* cudaDeviceNumaConfig* "
     "cudaMemLocationTypeHostNuma*"},
    {"the driver's logs and notifications", "",
     "cudaLogs* cudaLogLevel* cudaLogIterator CUDAlogLevel* CUlogs* cudaAsyncCallback* "
     "cudaAsyncNotification* cudaDeviceRegisterAsync* cudaDeviceUnregisterAsync*"},
    {"warp operations without a mask, which need a card older than Volta; use the _sync forms, as "
     "in __shfl_down_sync(0xffffffff, value, 1)",
     "", "__shfl __shfl_up __shfl_down __shfl_xor __ballot __any __all ballot( any( all("},
    {"this operation of a group; use reduce, inclusive_scan, exclusive_scan or shfl", "",
     "reduce_update_async reduce_store_async inclusive_scan_update exclusive_scan_update "
     "invoke_one_broadcast"},
    {"the kind and scope of a group", "", "::get_type ::thread_scope thread_group_base"},
    {"atomics with a memory order; use atomicAdd and its kin, with __threadfence", "",
     "__nv_atomic_* __NV_ATOMIC_* __NV_THREAD_SCOPE_*"},
    {"the memory space of an address", "",
     "__isGlobal __isShared __isConstant __isGridConstant __isLocal __cvta_*"},
    {"cache policies for single accesses; a stream's access policy window is accepted", "",
     "__nv_associate_access_property"},
    {"malloc with an alignment in a kernel; use plain malloc", "", "__nv_aligned_device_malloc"},
    {"three-way minima and maxima that clamp or give a predicate; use min and max", "",
     "__vibmax_* __vibmin_* __vimax_s* __vimin_s* __vimax3_s32_relu __vimin3_s32_relu "
     "__vimax3_s16x2_relu __vimin3_s16x2_relu __viaddmax_s32_relu __viaddmin_s32_relu "
     "__viaddmax_s16x2_relu __viaddmin_s16x2_relu"},
    {"a rounding mode as an argument; use the forms that name it, such as __dadd_rz", "",
     "cudaRoundMode cudaRoundNearest cudaRoundZero cudaRoundPosInf cudaRoundMinInf dadd( dsub( "
     "dmul( double2int( double2uint( double2ll( double2ull( int2double( uint2double( ll2double( "
     "ull2double( float2double("},
    {"breakpoints and profiler counters", "", "__brkpt __prof_trigger __pm0 __pm1 __pm2 __pm3"},
    {"what the toolkit keeps for its own use", "",
     "cudaDevAttrReserved* cudaFuncAttributeMax ::reserved CUDART_REMQUO_* CUDART_TRIG_PLOSS* "
     "CUDART_DBL2INT_CVT"},
    {"the driver API; use the runtime API, whose names begin with cuda", "",
     "CUresult CUdevice* CUcontext CUmodule CUfunction CUstream CUevent CUDA_SUCCESS cuInit "
     "cuDevice* cuDriver* cuCtx* cuModule* cuMem* cuLaunch* cuStream* cuEvent* cuGetError* "
     "cudaGetDriverEntryPoint* cudaDriverEntryPoint* cudaGetExportTable cudaEnableDefault "
     "cudaEnableLegacyStream cudaEnablePerThreadDefaultStream"},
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
    const std::string found = refusal(&Lack::names, name);
    const bool has_bracket = name.ends_with('(') || name.ends_with('<');
    return found.empty() && has_bracket ? refusal_of_name(name.substr(0, name.size() - 1)) : found;
}

}  // namespace warpsim
