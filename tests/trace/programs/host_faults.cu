// The host's mistakes. A comment names the finding that the next line must get, and words of its
// message. No other line may get any.

#include <cstdio>
#include <cstring>
#include <numeric>
#include <vector>

constexpr int count = 64;
constexpr size_t bytes = count * sizeof(int);
constexpr cudaMemcpyKind up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost;

__device__ int total;
__constant__ int table[4];
__managed__ int flag;
int host[count], plain;
int *d, *other, *pinned, *managed;
cudaStream_t first, second, apart;

__global__ void fill(int* out) {
    out[threadIdx.x] = table[0];
}

__global__ void copy(const int* in, int* out) {
    out[threadIdx.x] = in[threadIdx.x];
}

__global__ void raise_flag() {
    flag = 1;
}

__global__ void fetch(cudaTextureObject_t texture, int* out) {
    out[threadIdx.x] = tex1Dfetch<int>(texture, threadIdx.x);
}

__global__ void greet() {
    printf("hello\n");
}

cudaTextureObject_t texture_on(int* data) {
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {data, cudaCreateChannelDesc<int>(), bytes};
    const cudaTextureDesc how{};
    cudaTextureObject_t texture = 0;
    cudaCreateTextureObject(&texture, &resource, &how, nullptr);
    return texture;
}

void uses_device_memory() {
    // host-access: device memory
    for (int i = 0; i < count; ++i) d[i] = i;
    copy<<<1, count>>>(d, other);
    cudaDeviceSynchronize();
    // host-access: device memory
    memcpy(host, other, bytes);
    // host-access: a crash
    plain = std::accumulate(d, d + count, 0);
    // host-access: uses total directly
    plain = total;
    // host-access: uses table directly
    table[1] = 2;
    int* address = nullptr;
    cudaGetSymbolAddress(reinterpret_cast<void**>(&address), total);
    // host-access: device memory
    *address = 0;
    cudaMemset(other, 0, bytes);
    // host-access: device memory
    plain = fwrite(other, 1, 0, stdout);
    cudaFree(managed);
    // host-access: was freed at
    plain = managed[0];
}

void uses_managed_memory_too_soon() {
    fill<<<1, count>>>(managed);
    // missing-sync: reads byte 0 of out
    plain = std::accumulate(managed, managed + count, 0);
    copy<<<1, count>>>(managed, d);
    // missing-sync: may still be reading it
    managed[3] = 0;
    raise_flag<<<1, 1>>>();
    // missing-sync: of flag
    plain = flag;
    fill<<<1, count, 0, first>>>(managed);
    cudaStreamSynchronize(second);
    cudaStreamQuery(first);
    // missing-sync: kernel fill
    memcpy(host, managed, bytes);
    fill<<<1, count>>>(managed);
    cudaMemcpy(other, d, bytes, cudaMemcpyDeviceToDevice);
    // missing-sync: kernel fill
    plain = managed[0];
}

void uses_a_copy_too_soon() {
    cudaMemcpyAsync(pinned, d, bytes, down, first);
    // missing-sync: byte 20
    plain = pinned[5];
    cudaMemcpyAsync(d, pinned, bytes, up, first);
    // missing-sync: cudaMemcpyAsync
    pinned[0] = 1;
    cudaEvent_t start = nullptr, end = nullptr;
    cudaEventCreate(&start);
    cudaEventCreate(&end);
    cudaEventRecord(start, first);
    cudaMemcpyAsync(pinned, d, bytes, down, first);
    cudaEventSynchronize(start);
    // missing-sync: may still be writing it
    plain = pinned[0];
    cudaEventRecord(end, first);
    float time = 0;
    // missing-sync: cudaErrorNotReady
    cudaEventElapsedTime(&time, start, end);
}

void destroys_too_soon() {
    const cudaTextureObject_t texture = texture_on(d);
    fetch<<<1, count>>>(texture, other);
    // missing-sync: destroys a texture
    cudaDestroyTextureObject(texture);
    int* scratch = nullptr;
    cudaMallocAsync(&scratch, bytes, first);
    fill<<<1, count, 0, first>>>(scratch);
    // missing-sync: cudaFreeAsync frees
    cudaFreeAsync(scratch, second);
    cudaMallocAsync(&scratch, bytes, first);
    fill<<<1, count, 0, first>>>(scratch);
    // missing-sync: frees memory
    cudaFree(scratch);
}

void streams_race() {
    fill<<<1, count, 0, first>>>(d);
    // race: kernel copy reads byte 0 of in
    copy<<<1, count, 0, second>>>(d, other);
    cudaDeviceSynchronize();
    cudaMemset(d, 0, bytes);
    // race: cudaMemset, called at
    copy<<<1, count, 0, apart>>>(d, other);
    cudaDeviceSynchronize();
    fill<<<1, count, 0, first>>>(d);
    // race: of table
    cudaMemcpyToSymbolAsync(table, pinned, 4, 0, up, second);
    cudaDeviceSynchronize();
    fetch<<<1, count, 0, first>>>(texture_on(d), other);
    // race: byte 32
    cudaMemcpyAsync(d + 8, pinned, 4, up, second);
    cudaDeviceSynchronize();
    cudaEvent_t too_early = nullptr;
    cudaEventCreate(&too_early);
    cudaEventRecord(too_early, first);
    fill<<<1, count, 0, first>>>(d);
    cudaStreamWaitEvent(second, too_early);
    // race: writing it in stream
    cudaMemcpyAsync(pinned, d, bytes, down, second);
}

cudaError_t upload(size_t size) {
    return cudaMemcpy(d, host, size, up);
}

void launches_fail() {
    // failed-call: a block of 64x64 is 4096 threads; the limit is 1024
    fill<<<1, dim3(64, 64)>>>(d);
    if (cudaDeviceSynchronize() != cudaSuccess) return;
    // failed-call: a grid of 0 has no blocks
    fill<<<count / 256, 256>>>(d);
    // failed-call: 65535 in y
    fill<<<dim3(1, 70000), 1>>>(d);
    // failed-call: 50000 bytes of dynamic shared memory
    fill<<<1, 1, 50000>>>(d);
    cudaStreamDestroy(apart);
    // failed-call: has been destroyed
    fill<<<1, 1, 0, apart>>>(d);
    cudaGetLastError();
}

void calls_fail() {
    const std::vector<int> needs_its_destructor(count);
    // failed-call: host to device, but the destination is host memory
    cudaMemcpy(host, d, bytes, up);
    // failed-call: a null pointer
    cudaMemcpy(nullptr, host, bytes, up);
    // failed-call: the name of a __device__
    cudaMemcpy(table, host, 4, up);
    // failed-call: the symbol is no __device__
    cudaMemcpyToSymbol(other, host, 4);
    // failed-call: pitch is only 8
    cudaMemcpy2D(d, 8, host, 16, 16, 2, up);
    // failed-call: cudaMemcpy (through upload) failed
    upload(bytes + 4);
    // failed-call: is host memory
    cudaError_t status = cudaMemset(host, 0, bytes);
    status = cudaFree(other);
    if (status != cudaSuccess) return;
    // failed-call: freed already
    status = cudaFree(other);
    // failed-call: pinned host memory
    cudaFree(pinned);
    // failed-call: asks for 1844
    cudaMalloc(&other, -count * sizeof(int));
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D = {d, cudaCreateChannelDesc<int>(), 17, 2, 68};
    const cudaTextureDesc how{};
    cudaTextureObject_t t = 0;
    // failed-call: pitch, 68, is not a multiple of 32
    cudaCreateTextureObject(&t, &resource, &how, nullptr);
}

int main() {
    for (const auto mistakes :
         {uses_device_memory, uses_managed_memory_too_soon, uses_a_copy_too_soon, destroys_too_soon,
          streams_race, launches_fail, calls_fail}) {
        cudaMalloc(&d, bytes);
        cudaMalloc(&other, bytes);
        cudaMallocHost(&pinned, bytes);
        cudaMallocManaged(&managed, bytes);
        cudaStreamCreate(&first);
        cudaStreamCreate(&second);
        cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);
        for (int* array : {d, other, pinned, managed}) cudaMemset(array, 0, bytes);
        cudaDeviceSynchronize();
        mistakes();
        cudaDeviceSynchronize();
    }
    // missing-sync: the output is lost
    greet<<<1, 1>>>();
}
