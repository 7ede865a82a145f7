// A comment of the form "name=number ..." says what the trace must count on the next line.

struct Pair {
    float a, b;
};
struct Doubles {
    double a, b;
};

__constant__ float table[32];
__constant__ const float fixed[4] = {1, 2, 3, 4};
__device__ float counters[32];

__device__ float third(const float* in, int i) {
    if (i % 2 == 0) {
        return 0;
    }
    // global_load_requests=2 global_load_sectors=8 active_lanes=32
    return in[i];
}

__global__ void branches(const float* in, float* out) {
    const int lane = threadIdx.x;
    float sum = 0;
    for (int i = 0; i < 4; ++i) {
        if (lane % 4 == i) {
            // global_load_requests=4 global_load_sectors=16 global_load_ideal=4
            sum += in[lane];
        }
    }
    for (int i = 0; i < lane / 8; ++i) {
        // global_load_requests=3 global_load_sectors=6 active_lanes=48
        sum += in[32 * i + lane];
    }
    for (int i = 0;;) {
        if (++i % 2 == lane % 2) {
            continue;
        }
        if (i > 4) {
            break;
        }
        // active_lanes=64
        sum += in[32 * i + lane];
    }
    sum += third(in, lane) + third(in, lane + 1);
    if (lane >= 24) {
        return;
    }
    // global_store_requests=1 global_store_sectors=3
    out[lane] = sum;
}

__device__ float length(float4 v) {
    return v.x + v.w;
}

template <class T>
__device__ T& at(float* data) {
    return reinterpret_cast<T*>(data)[threadIdx.x];
}

__global__ void shapes(float* in, float* out) {
    // global_load_requests=3 global_load_sectors=36 global_store_sectors=36
    at<float3>(out) = at<float3>(in);
    __syncthreads();
    // global_load_requests=2 global_load_sectors=16
    at<Pair>(out) = at<Pair>(in);
    // global_load_requests=1 global_load_sectors=8
    at<float2>(out) = at<float2>(in);
    __syncthreads();
    // global_load_requests=2 global_load_sectors=32
    at<Doubles>(out) = at<Doubles>(in);
    // global_load_requests=2 global_store_requests=1 global_store_sectors=16
    at<float4>(out) = make_float4(length(at<float4>(in)), 0, 0, 0);
    // global_load_requests=1 global_load_sectors=16
    at<float4>(out) = __ldg(&at<float4>(in));
    __syncthreads();
    // global_load_requests=3 global_load_sectors=9
    at<uchar3>(out) = at<uchar3>(in);
    __syncthreads();
    // global_load_requests=2 global_store_requests=1
    at<float>(out) = max(at<float>(in), in[0]);
}

template <class T>
__global__ void cube(T* out) {
    extern __shared__ T cells[];
    const int index = threadIdx.x + 4 * (threadIdx.y + 5 * threadIdx.z);
    // shared_store_requests=2 shared_store_wavefronts=3 shared_store_ideal=2 active_lanes=40
    cells[2 * index] = index;
    __syncthreads();
    // shared_load_wavefronts=2 global_store_sectors=5
    out[index] = cells[0];
}

__global__ void others(cudaTextureObject_t texture, float* out) {
    const int lane = threadIdx.x;
    // constant_load_requests=2 constant_load_addresses=9 global_load_requests=0
    float sum = table[lane / 4] + table[1];
    // constant_load_addresses=4
    sum += fixed[lane % 4];
    // texture_requests=1 texture_fetches=32 global_load_requests=0
    sum += tex1Dfetch<float>(texture, lane);
    // global_atomic_requests=1 global_atomic_turns=8 atomic_collisions=28 global_load_requests=0
    atomicAdd(&counters[lane / 8], sum);
    // global_store_sectors=4
    out[lane] = sum;
}

// Lanes stay together however long their loop is.
__global__ void long_loop(const float* in, float* out) {
    float sum = 0;
    for (int i = 0; i < 10000 + 100 * static_cast<int>(threadIdx.x % 2); ++i) {
        if (i % 2 == threadIdx.x / 16 % 2) {
            // global_load_requests=20200 global_load_sectors=40400
            sum += in[threadIdx.x];
        }
        if (i % 4000 == 0) {
            sum += __shfl_xor_sync(0xffffffff, sum, 1);
        }
    }
    // global_store_requests=2
    out[threadIdx.x] = sum;
}

int main() {
    float *in = nullptr, *out = nullptr;
    cudaMalloc(&in, 4096);
    cudaMalloc(&out, 4096);
    cudaMemset(in, 0, 4096);

    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {in, cudaCreateChannelDesc<float>(), 4096};
    const cudaTextureDesc description = {};
    cudaTextureObject_t texture = 0;
    cudaCreateTextureObject(&texture, &resource, &description, nullptr);

    branches<<<1, 32>>>(in, out);
    shapes<<<1, 32>>>(in, out);
    cube<<<1, dim3(4, 5, 2), 80 * sizeof(float)>>>(out);
    const auto kernel = others;
    kernel<<<1, 32>>>(texture, out);
    long_loop<<<1, 64>>>(in, out);
    return cudaDeviceSynchronize();
}
