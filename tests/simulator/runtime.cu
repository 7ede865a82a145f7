// What the runtime API does: errors, memory, symbols, events, textures and surfaces.

#include <nvtx3/nvToolsExtCudaRt.h>

#include <cstdint>
#include <string>
#include <utility>

#include "tests/simulator/managed.hpp"

namespace {

__constant__ int table[4];
__device__ int total;

__global__ void nothing() {}

__global__ void sum_table() {
    total = table[0] + table[1] + table[2] + table[3];
}

__global__ void fetch_around(cudaTextureObject_t texture, float* out) {
    out[threadIdx.x] = tex1Dfetch<float>(texture, static_cast<int>(threadIdx.x) - 1);
}

__global__ void sample(cudaTextureObject_t texture, float x, float y, float* out) {
    *out = tex2D<float>(texture, x, y);
}

__global__ void use_surface(cudaSurfaceObject_t surface, int* out) {
    out[0] = surf2Dread<int>(surface, 4, 1);
    out[1] = surf2Dread<int>(surface, 40, -3, cudaBoundaryModeClamp);
    out[2] = surf2Dread<int>(surface, 40, 0, cudaBoundaryModeZero);
    surf2Dwrite(9, surface, 0, 1);
    surf2Dwrite(8, surface, 8, 0, cudaBoundaryModeZero);
}

template <class T>
cudaResourceDesc pitched_2x2(T a, T b, T c, T d) {
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypePitch2D;
    auto& image = resource.res.pitch2D;
    image.desc = cudaCreateChannelDesc<T>();
    image.width = image.height = 2;
    const T texels[] = {a, b, c, d};
    constexpr size_t row = 2 * sizeof(T);
    REQUIRE(cudaMallocPitch(&image.devPtr, &image.pitchInBytes, row, 2) == cudaSuccess);
    REQUIRE(cudaMemcpy2D(image.devPtr, image.pitchInBytes, texels, row, row, 2,
                         cudaMemcpyHostToDevice) == cudaSuccess);
    return resource;
}

float sample_at(const cudaResourceDesc& resource, const cudaTextureDesc& how, float x, float y) {
    cudaTextureObject_t texture = 0;
    REQUIRE(cudaCreateTextureObject(&texture, &resource, &how, nullptr) == cudaSuccess);
    const Managed<float> out(1);
    sample<<<1, 1>>>(texture, x, y, out.get());
    const float value = out.read()[0];
    REQUIRE(cudaDestroyTextureObject(texture) == cudaSuccess);
    return value;
}

// The error that a call returned, which must also have become the last error.
cudaError_t taken(cudaError_t error) {
    CHECK(cudaGetLastError() == error);
    return error;
}

}  // namespace

TEST_CASE("a launch beyond the limits is refused, and the error is not sticky") {
    const dim3 shapes[][2] = {{1, 2048}, {1, {32, 33}}, {1, {1, 1, 65}},
                              {1, 0},    {0, 1},        {{1, 65536}, 1}};
    for (const auto& shape : shapes) {
        nothing<<<shape[0], shape[1]>>>();
        const cudaError_t error = cudaPeekAtLastError();
        CHECK(error ==
              (CUDART_VERSION >= 13000 ? cudaErrorInvalidValue : cudaErrorInvalidConfiguration));
        CHECK(cudaDeviceSynchronize() == cudaSuccess);
        CHECK(cudaGetLastError() == error);
        CHECK(cudaGetLastError() == cudaSuccess);
    }
    CHECK(std::string(cudaGetErrorName(cudaErrorInvalidValue)) == "cudaErrorInvalidValue");
    CHECK(std::string(cudaGetErrorString(cudaErrorMemoryAllocation)) == "out of memory");
}

TEST_CASE("memory calls refuse what does not fit") {
    char* device = nullptr;
    std::vector<char> host(1 << 23);
    CHECK(taken(cudaMalloc(&device, size_t{1} << 50)) == cudaErrorMemoryAllocation);
    REQUIRE(cudaMalloc(&device, 1024) == cudaSuccess);
    CHECK(reinterpret_cast<uintptr_t>(device) % 256 == 0);
    CHECK(taken(cudaMemcpy(device, host.data(), host.size(), cudaMemcpyHostToDevice)) ==
          cudaErrorInvalidValue);
    CHECK(taken(cudaMemset(host.data(), 0, 4)) == cudaErrorInvalidValue);
    CHECK(taken(cudaMemcpy2D(device, 8, host.data(), 16, 16, 2, cudaMemcpyHostToDevice)) ==
          cudaErrorInvalidPitchValue);
    CHECK(taken(cudaFree(host.data())) == cudaErrorInvalidValue);
    CHECK(cudaFree(device) == cudaSuccess);
    CHECK(taken(cudaFree(device)) == cudaErrorInvalidValue);
    CHECK(cudaFree(nullptr) == cudaSuccess);
    CHECK(taken(cudaSetDevice(99)) == cudaErrorInvalidDevice);
}

TEST_CASE("symbols are copied with offsets, within their size") {
    const int values[] = {1, 20, 300, 4000, 0};
    CHECK(cudaMemcpyToSymbol(table, values, 16) == cudaSuccess);
    CHECK(cudaMemcpyToSymbolAsync(table, values, 4, 12) == cudaSuccess);
    CHECK(taken(cudaMemcpyToSymbol(table, values, 20)) == cudaErrorInvalidValue);
    CHECK(taken(cudaMemcpyToSymbol(&total, values, 4)) == cudaErrorInvalidSymbol);
    sum_table<<<1, 1>>>();
    int sum = 0;
    CHECK(cudaMemcpyFromSymbol(&sum, total, sizeof sum) == cudaSuccess);
    CHECK(sum == 322);
}

TEST_CASE("events time a stream once they are recorded") {
    cudaStream_t stream = nullptr;
    cudaEvent_t start = nullptr, end = nullptr;
    REQUIRE(cudaStreamCreate(&stream) == cudaSuccess);
    REQUIRE(cudaEventCreate(&start) == cudaSuccess);
    REQUIRE(cudaEventCreate(&end) == cudaSuccess);
    float milliseconds = 0;
    CHECK(taken(cudaEventElapsedTime(&milliseconds, start, end)) == cudaErrorInvalidResourceHandle);
    cudaEventRecord(start, stream);
    nothing<<<100, 100, 0, stream>>>();
    cudaEventRecord(end, stream);
    CHECK(cudaEventSynchronize(end) == cudaSuccess);
    CHECK(cudaEventElapsedTime(&milliseconds, start, end) == cudaSuccess);
    CHECK(milliseconds > 0);
    cudaEventDestroy(start);
    cudaEventDestroy(end);
    CHECK(cudaStreamDestroy(stream) == cudaSuccess);
}

TEST_CASE("tex1Dfetch reads zero beyond both ends") {
    const cudaResourceDesc memory = pitched_2x2(3.0F, 5.0F, 0.0F, 0.0F);
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear.devPtr = memory.res.pitch2D.devPtr;
    resource.res.linear.desc = cudaCreateChannelDesc<float>();
    resource.res.linear.sizeInBytes = 8;
    const cudaTextureDesc how{};
    cudaTextureObject_t texture = 0;
    REQUIRE(cudaCreateTextureObject(&texture, &resource, &how, nullptr) == cudaSuccess);
    const Managed<float> out(4);
    fetch_around<<<1, 4>>>(texture, out.get());
    CHECK(out.read() == Floats{0, 3, 5, 0});
    cudaDestroyTextureObject(texture);
    cudaFree(resource.res.linear.devPtr);
}

TEST_CASE("a pitched texture addresses each axis by its own mode, and filters in both") {
    cudaResourceDesc resource = pitched_2x2(16.0F, 32.0F, 64.0F, 128.0F);
    cudaTextureDesc how{};
    how.addressMode[0] = cudaAddressModeClamp;
    how.addressMode[1] = cudaAddressModeBorder;
    CHECK(sample_at(resource, how, 0.9F, 1.9F) == 64);
    CHECK(sample_at(resource, how, 7, 0) == 32);
    CHECK(sample_at(resource, how, 0, 2) == 0);
    how.filterMode = cudaFilterModeLinear;
    CHECK(sample_at(resource, how, 0.75F, 1) == 50);

    cudaTextureObject_t texture = 0;
    resource.res.pitch2D.pitchInBytes = 8;
    CHECK(taken(cudaCreateTextureObject(&texture, &resource, &how, nullptr)) ==
          cudaErrorInvalidValue);
    cudaFree(resource.res.pitch2D.devPtr);
}

TEST_CASE("bytes can be filtered only when read as normalised floats") {
    const cudaResourceDesc resource = pitched_2x2<unsigned char>(0, 255, 51, 51);
    cudaTextureDesc how{};
    how.filterMode = cudaFilterModeLinear;
    cudaTextureObject_t texture = 0;
    CHECK(taken(cudaCreateTextureObject(&texture, &resource, &how, nullptr)) ==
          cudaErrorInvalidFilterSetting);
    how.readMode = cudaReadModeNormalizedFloat;
    CHECK(sample_at(resource, how, 0.5F, 1.5F) == Approx(0.2));
    CHECK(sample_at(resource, how, 1, 0.5F) == Approx(0.5).margin(1e-4));
    cudaFree(resource.res.pitch2D.devPtr);
}

TEST_CASE("a surface reads and writes an array, by bytes") {
    Ints cells = {1, 2, 3, 4};
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeArray;
    cudaArray_t& array = resource.res.array.array;
    REQUIRE(cudaMallocArray(&array, &format, 2, 2, cudaArraySurfaceLoadStore) == cudaSuccess);
    cudaMemcpy2DToArray(array, 0, 0, cells.data(), 8, 8, 2, cudaMemcpyHostToDevice);
    cudaSurfaceObject_t surface = 0;
    REQUIRE(cudaCreateSurfaceObject(&surface, &resource) == cudaSuccess);
    const Managed<int> out(3);
    use_surface<<<1, 1>>>(surface, out.get());
    CHECK(out.read() == Ints{4, 2, 0});
    cudaMemcpy2DFromArray(cells.data(), 8, array, 0, 0, 8, 2, cudaMemcpyDeviceToHost);
    CHECK(cells == Ints{1, 2, 9, 4});
    cudaDestroySurfaceObject(surface);
    CHECK(cudaFreeArray(array) == cudaSuccess);
}

TEST_CASE("the device overlaps copies with kernels, and its two descriptions agree") {
    cudaDeviceProp card{};
    REQUIRE(cudaGetDeviceProperties(&card, 0) == cudaSuccess);
    CHECK((card.asyncEngineCount > 0 && card.concurrentKernels == 1));
    const std::pair<cudaDeviceAttr, int> pairs[] = {
        {cudaDevAttrGpuOverlap, 1},
        {cudaDevAttrAsyncEngineCount, card.asyncEngineCount},
        {cudaDevAttrMaxPersistingL2CacheSize, card.persistingL2CacheMaxSize},
        {cudaDevAttrMaxTexture2DLinearPitch, card.maxTexture2DLinear[2]},
        {cudaDevAttrNumaId, card.deviceNumaId}};
    for (const auto& [attribute, expected] : pairs) {
        int value = 0;
        CHECK(cudaDeviceGetAttribute(&value, attribute, 0) == cudaSuccess);
        CHECK(value == expected);
    }
    CHECK(std::string(cudaGetErrorName(static_cast<cudaError_t>(704))) ==
          "cudaErrorPeerAccessAlreadyEnabled");
}

TEST_CASE("a stream keeps its flags and hints, and refuses a hint that makes no sense") {
    int highest = 0;
    REQUIRE(cudaDeviceGetStreamPriorityRange(nullptr, &highest) == cudaSuccess);
    cudaStream_t stream = nullptr;
    REQUIRE(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, -100) == cudaSuccess);
    nvtxNameCudaStreamA(stream, "urgent");
    nvtxRangePushA("hints");
    int priority = 0;
    unsigned flags = 0;
    CHECK(cudaStreamGetPriority(stream, &priority) == cudaSuccess);
    CHECK(cudaStreamGetFlags(stream, &flags) == cudaSuccess);
    CHECK((highest < 0 && priority == highest && flags == cudaStreamNonBlocking));

    const Managed<int> hot(1024);
    constexpr cudaStreamAttrID window = cudaStreamAttributeAccessPolicyWindow;
    cudaStreamAttrValue hint{};
    hint.accessPolicyWindow = {hot.get(), 4096, 0.5F, cudaAccessPropertyNormal,
                               cudaAccessPropertyStreaming};
    CHECK(cudaStreamSetAttribute(stream, window, &hint) == cudaSuccess);
    hint.accessPolicyWindow.hitRatio = 1.5F;
    CHECK(taken(cudaStreamSetAttribute(stream, window, &hint)) == cudaErrorInvalidValue);
    CHECK(cudaStreamGetAttribute(stream, window, &hint) == cudaSuccess);
    CHECK(hint.accessPolicyWindow.hitRatio == 0.5F);
    nvtxRangePop();
    CHECK(cudaStreamDestroy(stream) == cudaSuccess);
}

TEST_CASE("the device, a kernel and pinned memory give back their settings") {
    unsigned flags = 0;
    CHECK(cudaSetDeviceFlags(cudaDeviceBlockingSync) == cudaSuccess);
    CHECK(taken(cudaSetDeviceFlags(cudaDeviceScheduleSpin | cudaDeviceScheduleYield)) ==
          cudaErrorInvalidValue);
    CHECK(cudaGetDeviceFlags(&flags) == cudaSuccess);
    CHECK(flags == (cudaDeviceScheduleBlockingSync | cudaDeviceMapHost));
    CHECK(cudaSetDeviceFlags(cudaDeviceScheduleAuto) == cudaSuccess);

    cudaFuncCache cache{};
    CHECK(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1) == cudaSuccess);
    CHECK(cudaDeviceGetCacheConfig(&cache) == cudaSuccess);
    CHECK(cache == cudaFuncCachePreferL1);
    CHECK(cudaDeviceSetCacheConfig(cudaFuncCachePreferNone) == cudaSuccess);
    CHECK(taken(cudaDeviceSetLimit(cudaLimitMaxL2FetchGranularity, 256)) == cudaErrorInvalidValue);

    cudaFuncAttributes kernel{};
    CHECK(cudaFuncGetAttributes(&kernel, nothing) == cudaSuccess);
    CHECK((kernel.maxDynamicSharedSizeBytes == 48 * 1024 && kernel.preferredShmemCarveout == -1));

    char* pinned = nullptr;
    REQUIRE(cudaHostAlloc(&pinned, 64, cudaHostAllocWriteCombined) == cudaSuccess);
    CHECK(cudaHostGetFlags(&flags, pinned + 8) == cudaSuccess);
    CHECK(flags == (cudaHostAllocWriteCombined | cudaHostAllocMapped));
    CHECK(taken(cudaHostGetFlags(&flags, &cache)) == cudaErrorInvalidValue);
    CHECK(cudaFreeHost(pinned) == cudaSuccess);
}
