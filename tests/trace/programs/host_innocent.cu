// Correct uses of streams, managed memory and errors, which must get no finding. The kernels are
// slow on a card, so that there a wait that was missing after all would show.

#include <cstdio>
#include <thread>

constexpr int count = 64, half = count / 2;
constexpr size_t bytes = count * sizeof(int);
constexpr cudaMemcpyKind up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost;

int host[count];
int *d, *pinned, *managed;
cudaStream_t streams[2], apart;

__managed__ int shared_with_host[2];

__global__ void __launch_bounds__(count) add_one(int* values) {
#ifndef __WARPSIM__
    for (int i = 0; i < 20; ++i) __nanosleep(1000000);
#endif
    atomicAdd(&values[threadIdx.x], 1);
}

__global__ void signal(int* values, volatile int* done) {
    values[0] += 1;
    __threadfence_system();
    *done = 1;
}

// Each of these adds 2 to a zero.
int halves_in_two_streams() {
    for (int i = 0; i < 2; ++i) {
        pinned[i * half] = 1;
        cudaMemcpyAsync(d + i * half, pinned + i * half, bytes / 2, up, streams[i]);
        add_one<<<1, half, 0, streams[i]>>>(d + i * half);
        cudaMemcpyAsync(pinned + i * half, d + i * half, bytes / 2, down, streams[i]);
    }
    cudaStreamSynchronize(streams[0]);
    return pinned[0];
}

int default_stream_joins_the_others() {
    add_one<<<1, 1, 0, streams[0]>>>(d);
    cudaMemcpyAsync(d + 1, d, 4, cudaMemcpyDeviceToDevice);
    add_one<<<1, 1, 0, streams[1]>>>(d + 1);
    cudaMemcpy(host, d, bytes, down);
    return host[1];
}

int event_joins_two_streams() {
    cudaEvent_t event = nullptr;
    cudaEventCreate(&event);
    add_one<<<1, 1, 0, streams[0]>>>(d);
    cudaEventRecord(event, streams[0]);
    cudaStreamWaitEvent(apart, event);
    cudaMemcpyAsync(managed, d, 4, cudaMemcpyDefault, apart);
    add_one<<<1, 1, 0, apart>>>(managed);
    cudaEventRecord(event, apart);
    while (cudaEventQuery(event) == cudaErrorNotReady) {
    }
    return managed[0];
}

int pageable_memory_is_copied_at_once() {
    host[0] = 1;
    cudaMemcpyAsync(d, host, 4, up, apart);
    host[0] = 50;
    add_one<<<1, 1, 0, apart>>>(d);
    cudaMemcpyAsync(host, d, 4, down, apart);
    return host[0];
}

int atomics_in_two_streams() {
    for (cudaStream_t stream : streams) add_one<<<1, half, 0, stream>>>(managed);
    managed[half] = 1;
    cudaStreamSynchronize(nullptr);
    return managed[0];
}

int other_calls_wait_too() {
    add_one<<<1, 1, 0, apart>>>(managed);
    cudaFree(d);
    const int first = managed[0];
    add_one<<<1, 1>>>(managed + 1);
    cudaMemset(managed, 0, 4);
    return first + managed[1];
}

int host_polls_a_flag() {
    pinned[0] = 1;
    signal<<<1, 1, 0, apart>>>(pinned, pinned + 1);
    while (static_cast<volatile int*>(pinned)[1] == 0) {
    }
    return pinned[0];
}

int threads_use_their_own_streams() {
    const auto work = [](int i) {
        add_one<<<1, 1, 0, cudaStreamPerThread>>>(d + i);
        cudaMemcpyAsync(pinned + i, d + i, 4, down, cudaStreamPerThread);
        cudaStreamSynchronize(cudaStreamPerThread);
    };
    std::thread other(work, 1);
    work(0);
    other.join();
    return pinned[0] + pinned[1];
}

int managed_variable_is_plain_memory() {
    int blocks = 0, threads = 0;
    cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, add_one);
    add_one<<<1, threads>>>(d);
    cudaMemcpy(shared_with_host + 1, d, 4, cudaMemcpyDeviceToDevice);
    return threads / count + shared_with_host[1];
}

int failures_are_looked_at() {
    add_one<<<1, 2000>>>(d);
    int seen = cudaGetLastError() != cudaSuccess ? 1 : 0;
    cudaError_t status = cudaSuccess;
    for (int i = 0; i < 2; ++i) {
        seen += status != cudaSuccess ? 1 : 0;
        status = cudaMemset(host, 0, bytes);
    }
    cudaSetDevice(99);
    cudaGetLastError();
    return seen;
}

int main() {
    for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);
    cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);
    for (const auto part :
         {halves_in_two_streams, default_stream_joins_the_others, event_joins_two_streams,
          pageable_memory_is_copied_at_once, atomics_in_two_streams, other_calls_wait_too,
          host_polls_a_flag, threads_use_their_own_streams, managed_variable_is_plain_memory,
          failures_are_looked_at}) {
        cudaMalloc(&d, bytes);
        cudaMallocHost(&pinned, bytes);
        cudaMallocManaged(&managed, bytes);
        for (int* array : {d, pinned, managed}) cudaMemset(array, 0, bytes);
        cudaDeviceSynchronize();
        printf("%d", part());
        cudaDeviceSynchronize();
    }
}
