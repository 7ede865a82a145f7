// Kernels as students and textbooks write them. The compiler widens, merges, moves and drops their
// accesses, so the card's counts differ from the source's. Counts: h100-kernels.csv.
#include <cstdio>

struct Particle {
    float x, y, z, vx, vy, vz;
};
struct alignas(16) Box {
    float left, top, right, bottom;
};
struct Columns {
    float *x, *y, *vx, *vy;
};

__device__ int thread_index() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

__global__ void matmul_naive(const float* a, const float* b, float* c, int n) {
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= n || column >= n) return;
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

__global__ void matmul_tile_16(const float* a, const float* b, float* c, int n) {
    __shared__ float tile_a[16][16], tile_b[16][16];
    const int x = threadIdx.x, y = threadIdx.y;
    const int row = blockIdx.y * 16 + y, column = blockIdx.x * 16 + x;
    float sum = 0;
    for (int start = 0; start < n; start += 16) {
        tile_a[y][x] = row < n && start + x < n ? a[row * n + start + x] : 0;
        tile_b[y][x] = column < n && start + y < n ? b[(start + y) * n + column] : 0;
        __syncthreads();
        for (int k = 0; k < 16; ++k) sum += tile_a[y][k] * tile_b[k][x];
        __syncthreads();
    }
    if (row < n && column < n) c[row * n + column] = sum;
}

__global__ void matmul_tile_32(const float* a, const float* b, float* c, int n) {
    __shared__ float tile_a[32][32], tile_b[32][32];
    const int x = threadIdx.x, y = threadIdx.y;
    const int row = blockIdx.y * 32 + y, column = blockIdx.x * 32 + x;
    float sum = 0;
    for (int start = 0; start < n; start += 32) {
        tile_a[y][x] = a[row * n + start + x];
        tile_b[y][x] = b[(start + y) * n + column];
        __syncthreads();
        for (int k = 0; k < 32; ++k) sum += tile_a[y][k] * tile_b[k][x];
        __syncthreads();
    }
    c[row * n + column] = sum;
}

__global__ void matrix_vector(const float* matrix, const float* vector, float* out, int n) {
    const int row = thread_index();
    if (row >= n) return;
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += matrix[row * n + k] * vector[k];
    out[row] = sum;
}

__global__ void transpose_naive(const float* in, float* out, int n) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < n && y < n) out[x * n + y] = in[y * n + x];
}

__global__ void transpose_padded(const float* in, float* out, int n) {
    __shared__ float tile[32][33];
    int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
    for (int j = 0; j < 32; j += 8) tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * n + x];
    __syncthreads();
    x = blockIdx.y * 32 + threadIdx.x;
    y = blockIdx.x * 32 + threadIdx.y;
    for (int j = 0; j < 32; j += 8) out[(y + j) * n + x] = tile[threadIdx.x][threadIdx.y + j];
}

__global__ void stencil_1d(const float* in, float* out, int n) {
    constexpr int radius = 3;
    __shared__ float line[128 + 2 * radius];
    const int i = thread_index(), t = threadIdx.x + radius;
    line[t] = in[i];
    if (threadIdx.x < radius) {
        line[t - radius] = i >= radius ? in[i - radius] : 0;
        line[t + 128] = i + 128 < n ? in[i + 128] : 0;
    }
    __syncthreads();
    float sum = 0;
    for (int offset = -radius; offset <= radius; ++offset) sum += line[t + offset];
    out[i] = sum;
}

__global__ void stencil_2d(const float* in, float* out, int n) {
    __shared__ float tile[18][18];
    for (int y = threadIdx.y; y < 18; y += 16) {
        for (int x = threadIdx.x; x < 18; x += 16) {
            const int row = min(max(int(blockIdx.y) * 16 + y - 1, 0), n - 1);
            const int column = min(max(int(blockIdx.x) * 16 + x - 1, 0), n - 1);
            tile[y][x] = in[row * n + column];
        }
    }
    __syncthreads();
    float sum = 0;
    for (int dy = 0; dy < 3; ++dy) {
        for (int dx = 0; dx < 3; ++dx) sum += tile[threadIdx.y + dy][threadIdx.x + dx];
    }
    out[(blockIdx.y * 16 + threadIdx.y) * n + blockIdx.x * 16 + threadIdx.x] = sum / 9;
}

__global__ void reduce_interleaved(const float* in, float* out) {
    __shared__ float sums[128];
    const int t = threadIdx.x;
    sums[t] = in[thread_index()];
    __syncthreads();
    for (int gap = 1; gap < blockDim.x; gap *= 2) {
        if (t % (2 * gap) == 0) sums[t] += sums[t + gap];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = sums[0];
}

__global__ void reduce_strided_index(const float* in, float* out) {
    __shared__ float sums[128];
    const int t = threadIdx.x;
    sums[t] = in[thread_index()];
    __syncthreads();
    for (int gap = 1; gap < 128; gap *= 2) {
        const int index = 2 * gap * t;
        if (index < 128) sums[index] += sums[index + gap];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = sums[0];
}

__global__ void reduce_sequential(const float* in, float* out) {
    __shared__ float sums[128];
    const int t = threadIdx.x;
    sums[t] = in[thread_index()];
    __syncthreads();
    for (int gap = 64; gap > 0; gap /= 2) {
        if (t < gap) sums[t] += sums[t + gap];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = sums[0];
}

__global__ void reduce_extern(const float* in, float* out, int n) {
    extern __shared__ float partial[];
    const int t = threadIdx.x, i = blockIdx.x * blockDim.x * 2 + t;
    partial[t] = (i < n ? in[i] : 0) + (i + blockDim.x < n ? in[i + blockDim.x] : 0);
    __syncthreads();
    for (int gap = blockDim.x / 2; gap > 0; gap >>= 1) {
        if (t < gap) partial[t] += partial[t + gap];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = partial[0];
}

__global__ void scan_by_doubling(const float* in, float* out) {
    __shared__ float sums[128];
    const int t = threadIdx.x;
    sums[t] = in[thread_index()];
    for (int gap = 1; gap < blockDim.x; gap *= 2) {
        __syncthreads();
        const float earlier = t >= gap ? sums[t - gap] : 0;
        __syncthreads();
        sums[t] += earlier;
    }
    out[thread_index()] = sums[t];
}

__global__ void scan_up_and_down(const float* in, float* out, int n) {
    extern __shared__ float tree[];
    const int t = threadIdx.x;
    tree[2 * t] = in[2 * t];
    tree[2 * t + 1] = in[2 * t + 1];
    int gap = 1;
    for (int active = n / 2; active > 0; active /= 2, gap *= 2) {
        __syncthreads();
        if (t < active) tree[gap * (2 * t + 2) - 1] += tree[gap * (2 * t + 1) - 1];
    }
    if (t == 0) tree[n - 1] = 0;
    for (int active = 1; active < n; active *= 2) {
        gap /= 2;
        __syncthreads();
        if (t < active) {
            const int left = gap * (2 * t + 1) - 1, right = gap * (2 * t + 2) - 1;
            const float saved = tree[left];
            tree[left] = tree[right];
            tree[right] += saved;
        }
    }
    __syncthreads();
    out[2 * t] = tree[2 * t];
    out[2 * t + 1] = tree[2 * t + 1];
}

__global__ void histogram_shared(const unsigned char* bytes, int* bins, int n) {
    __shared__ int counts[128];
    counts[threadIdx.x] = 0;
    __syncthreads();
    for (int i = thread_index(); i < n; i += gridDim.x * blockDim.x) {
        atomicAdd(&counts[bytes[i] % 128], 1);
    }
    __syncthreads();
    if (counts[threadIdx.x] > 0) atomicAdd(&bins[threadIdx.x], counts[threadIdx.x]);
}

__global__ void bodies_float4(const float4* bodies, float4* out, int n) {
    __shared__ float4 tile[64];
    const float4 me = bodies[thread_index()];
    float3 pull = {0, 0, 0};
    for (int start = 0; start < n; start += 64) {
        tile[threadIdx.x] = bodies[start + threadIdx.x];
        __syncthreads();
        for (int j = 0; j < 64; ++j) {
            const float dx = tile[j].x - me.x, dy = tile[j].y - me.y, dz = tile[j].z - me.z;
            const float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + 0.01f);
            const float scale = tile[j].w * inverse * inverse * inverse;
            pull.x += dx * scale;
            pull.y += dy * scale;
            pull.z += dz * scale;
        }
        __syncthreads();
    }
    out[thread_index()] = make_float4(pull.x, pull.y, pull.z, 0);
}

__global__ void bodies_float3(const float3* bodies, float3* out, int n) {
    __shared__ float3 tile[64];
    const float3 me = bodies[thread_index()];
    float3 pull = {0, 0, 0};
    for (int start = 0; start < n; start += 64) {
        tile[threadIdx.x] = bodies[start + threadIdx.x];
        __syncthreads();
        for (int j = 0; j < 64; ++j) {
            const float3 other = tile[j];
            const float dx = other.x - me.x, dy = other.y - me.y, dz = other.z - me.z;
            const float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + 0.01f);
            const float scale = inverse * inverse * inverse;
            pull.x += dx * scale;
            pull.y += dy * scale;
            pull.z += dz * scale;
        }
        __syncthreads();
    }
    out[thread_index()] = pull;
}

__global__ void array_of_structs(Particle* particles, float dt) {
    Particle& particle = particles[thread_index()];
    particle.x += particle.vx * dt;
    particle.y += particle.vy * dt;
}

__global__ void struct_of_arrays(Columns particles, float dt) {
    const int i = thread_index();
    particles.x[i] += particles.vx[i] * dt;
    particles.y[i] += particles.vy[i] * dt;
}

__global__ void copy_plain_struct(const Particle* in, Particle* out) {
    out[thread_index()] = in[thread_index()];
}

__global__ void copy_aligned_struct(const Box* in, Box* out) {
    __shared__ Box boxes[128];
    boxes[threadIdx.x] = in[thread_index()];
    __syncthreads();
    out[thread_index()] = boxes[127 - threadIdx.x];
}

__global__ void float4_two_fields(const float4* in, float* out) {
    const float4 value = in[thread_index()];
    out[thread_index()] = value.x + value.w;
}

__global__ void float4_three_fields(const float4* in, float4* out) {
    const int i = thread_index();
    out[i].x = in[i].x + in[i].y + in[i].z;
    out[i].y = 1;
    out[i].z = 2;
}

__global__ void float4_shared_fields(const float4* in, float* out) {
    __shared__ float4 tile[128];
    tile[threadIdx.x] = in[thread_index()];
    __syncthreads();
    const float4 mirrored = tile[127 - threadIdx.x];
    out[thread_index()] = mirrored.x * mirrored.y + tile[threadIdx.x ^ 1].z;
}

__global__ void float2_one_field(const float2* in, float* out) {
    __shared__ float2 tile[128];
    const float2 point = in[thread_index()];
    tile[threadIdx.x] = make_float2(point.y, 2 * point.y);
    __syncthreads();
    const float2 mirrored = tile[127 - threadIdx.x];
    out[thread_index()] = mirrored.x;
}

__global__ void grey_from_uchar4(const uchar4* in, unsigned char* out) {
    const uchar4 pixel = in[thread_index()];
    out[thread_index()] = (77 * pixel.x + 150 * pixel.y + 29 * pixel.z) >> 8;
}

__global__ void swap_uchar3(const uchar3* in, uchar3* out) {
    const uchar3 pixel = in[thread_index()];
    out[thread_index()] = make_uchar3(pixel.z, 0, pixel.x);
}

__global__ void pixels_in_shared(const uchar4* in, uchar4* out) {
    __shared__ uchar4 with_alpha[128];
    __shared__ uchar3 without_alpha[128];
    const uchar4 pixel = in[thread_index()];
    with_alpha[threadIdx.x] = pixel;
    without_alpha[threadIdx.x] = make_uchar3(pixel.x, pixel.y, pixel.z);
    __syncthreads();
    const uchar4 a = with_alpha[127 - threadIdx.x];
    const uchar3 b = without_alpha[127 - threadIdx.x];
    out[thread_index()] = make_uchar4(a.x, b.y, b.z, a.w);
}

__global__ void shared_pairs(const float* in, float* out) {
    __shared__ float s[256];
    const int t = threadIdx.x, other = 127 - t;
    s[2 * t] = in[t];
    s[2 * t + 1] = in[t + 128];
    __syncthreads();
    out[t] = s[2 * other] * s[2 * other + 1];
}

__global__ void shared_fours(const float* in, float* out) {
    __shared__ float s[512];
    const int t = threadIdx.x, other = 127 - t;
    for (int k = 0; k < 4; ++k) s[4 * t + k] = in[4 * t + k];
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < 4; ++k) sum += s[4 * other + k];
    out[t] = sum;
}

__global__ void grid_stride(const float* x, float* y, int n) {
    for (int i = thread_index(); i < n; i += gridDim.x * blockDim.x) y[i] = 2 * x[i] + y[i];
}

__global__ void rows_of_uneven_length(const float* in, const int* lengths, float* out) {
    const int i = thread_index(), length = lengths[i] % 23;
    float sum = 0;
    for (int k = 0; k < length; ++k) sum += in[k * 256 + i];
    out[i] = sum;
}

__global__ void load_in_ternary(const float* a, const float* b, float* out) {
    const int i = thread_index();
    out[i] = i % 3 == 0 ? a[i] : b[2 * i];
}

__global__ void load_in_short_circuit(const float* in, int* out, int n) {
    const int i = thread_index();
    out[i] = i > 0 && i + 1 < n && in[i] > 80 && (in[i - 1] < 50 || in[i + 1] < 25);
}

__global__ void used_in_a_later_if(const float* in, float* out) {
    const int i = thread_index();
    const float value = in[i];
    if (threadIdx.x < 40) out[i] = value;
}

__global__ void shared_after_global_store(const float* in, float* out) {
    __shared__ float s[128];
    const int i = thread_index(), other = 127 - threadIdx.x;
    s[threadIdx.x] = in[i];
    __syncthreads();
    out[i] = s[other];
    out[i + 1024] = 2 * s[other];
}

__global__ void global_after_shared_store(const float* in, float* out) {
    __shared__ float values[128], squares[128];
    const int i = thread_index(), other = 127 - threadIdx.x;
    values[threadIdx.x] = in[i];
    squares[threadIdx.x] = in[i] * in[i];
    __syncthreads();
    out[i] = values[other] + squares[other];
}

__global__ void int_after_float_store(const int* in, float* out) {
    const int i = thread_index();
    out[i] = in[i];
    out[i + 1024] = 2 * in[i];
}

__global__ void read_after_atomic(const int* in, int* total, int* out) {
    const int i = thread_index();
    atomicAdd(total, in[i]);
    out[i] = in[i];
}

__global__ void restricted_sum(const float* __restrict__ in, float* __restrict__ out, int n) {
    const int i = thread_index();
    for (int k = 0; k < n; ++k) out[i] += in[k * 256 + i] * in[i];
}

__global__ void read_only_loads(const float* in, float* out) {
    const int i = thread_index();
    out[i] = __ldg(&in[i]) + __ldg(&in[i + 1]);
    out[i + 1024] = 2 * __ldg(&in[i]);
}

__device__ __noinline__ float sum_of_pair(const float* values, int i) {
    return values[i] + values[i + 1];
}

__global__ void helper_not_inlined(const float* in, float* out) {
    const int i = thread_index();
    out[i] = in[i] + sum_of_pair(in, i) + sum_of_pair(in, i + 1);
}

__global__ void copy_in_both_branches(const float* a, const float* b, float* out) {
    const int t = threadIdx.x;
    if (t % 2 == 1) {
        out[t] = a[t];
    } else {
        out[t] = b[t * 8];
    }
}

__global__ void halo_in_else_if(const float* in, float* out) {
    __shared__ float s[34];
    const int t = threadIdx.x;
    s[t + 1] = in[t + 1];
    if (t == 0) {
        s[0] = in[0];
    } else if (t == 31) {
        s[33] = in[33];
    }
    __syncthreads();
    out[t] = s[t] + s[t + 2];
}

__global__ void stores_in_both_branches(float* out) {
    const int t = threadIdx.x;
    if (t % 4 == 0) {
        out[t] = 1;
        out[1024 + t] = t;
    } else {
        out[t] = 2;
        out[2048 + t] = t;
    }
}

__global__ void stores_in_a_switch(const float* in, float* out) {
    const int t = threadIdx.x;
    switch (t % 3) {
        case 0:
            out[2 * t] = 1;
            break;
        case 1:
            out[2 * t + 1] = in[t];
            break;
        default:
            out[2 * t] = 3;
    }
}

__global__ void even_and_odd_threads(const float* in, float* out) {
    const int i = thread_index();
    if (i % 2 == 0) {
        out[i] = in[i] * 2;
    } else {
        out[i] = in[i] + in[i - 1];
    }
}

__global__ void edge_or_inside(const float* in, float* out, int n) {
    const int i = thread_index();
    if (i == 0 || i == n - 1) {
        out[i] = in[i];
    } else {
        out[i] = (in[i - 1] + in[i] + in[i + 1]) / 3;
    }
}

__global__ void tile_or_zero(const float* in, float* out, int n) {
    __shared__ float s[128];
    const int i = thread_index();
    if (i < n) {
        s[threadIdx.x] = in[i];
    } else {
        s[threadIdx.x] = 0;
    }
    __syncthreads();
    out[i] = s[127 - threadIdx.x];
}

__global__ void neighbour_from_either_memory(const float* in, float* out) {
    __shared__ float s[128];
    const int i = thread_index() + 1;
    s[threadIdx.x] = in[i];
    __syncthreads();
    float left;
    if (threadIdx.x > 0) {
        left = s[threadIdx.x - 1];
    } else {
        left = in[i - 1];
    }
    out[i] = left;
}

__global__ void binary_search(const int* sorted, const int* keys, int* out, int n) {
    const int i = thread_index();
    int low = 0, high = n;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (sorted[middle] < keys[i] * 20) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    out[i] = low;
}

constexpr int count = 8192;

template <typename T, typename Formula>
T* upload(Formula formula) {
    static T host[count];
    for (int i = 0; i < count; ++i) host[i] = formula(i);
    T* device;
    cudaMalloc(&device, sizeof host);
    cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
    return device;
}

template <typename T>
T* as(void* memory) {
    return static_cast<T*>(memory);
}

int main() {
    const auto scattered = [](int i) { return i * 37 % 101; };
    const auto zero = [](int) { return 0; };
    float* in = upload<float>(scattered);
    int* numbers = upload<int>(scattered);
    unsigned char* bytes = upload<unsigned char>(scattered);
    int* sorted = upload<int>([](int i) { return 2 * i; });
    float* out = upload<float>(zero);
    int* results = upload<int>(zero);
    unsigned char* image = upload<unsigned char>(zero);

    matmul_naive<<<dim3(3, 3), dim3(16, 16)>>>(in, in + 4096, out, 42);
    matmul_tile_16<<<dim3(3, 3), dim3(16, 16)>>>(in, in + 4096, out, 42);
    matmul_tile_32<<<dim3(2, 2), dim3(32, 32)>>>(in, in + 4096, out, 64);
    matrix_vector<<<1, 64>>>(in, in + 4096, out, 50);
    transpose_naive<<<dim3(4, 4), dim3(16, 16)>>>(in, out, 60);
    transpose_padded<<<dim3(2, 2), dim3(32, 8)>>>(in, out, 64);
    stencil_1d<<<2, 128>>>(in, out, 256);
    stencil_2d<<<dim3(2, 2), dim3(16, 16)>>>(in, out, 32);
    reduce_interleaved<<<2, 128>>>(in, out);
    reduce_strided_index<<<2, 128>>>(in, out);
    reduce_sequential<<<2, 128>>>(in, out);
    reduce_extern<<<2, 128, 128 * sizeof(float)>>>(in, out, 450);
    scan_by_doubling<<<2, 128>>>(in, out);
    scan_up_and_down<<<1, 128, 256 * sizeof(float)>>>(in, out, 256);
    histogram_shared<<<2, 128>>>(bytes, results, 1500);
    bodies_float4<<<2, 64>>>(as<float4>(in), as<float4>(out), 128);
    bodies_float3<<<2, 64>>>(as<float3>(in), as<float3>(out), 128);
    array_of_structs<<<2, 128>>>(as<Particle>(out), 0.5f);
    struct_of_arrays<<<2, 128>>>({out, out + 256, in, in + 256}, 0.5f);
    copy_plain_struct<<<2, 128>>>(as<Particle>(in), as<Particle>(out));
    copy_aligned_struct<<<2, 128>>>(as<Box>(in), as<Box>(out));
    float4_two_fields<<<2, 128>>>(as<float4>(in), out);
    float4_three_fields<<<2, 128>>>(as<float4>(in), as<float4>(out));
    float4_shared_fields<<<2, 128>>>(as<float4>(in), out);
    float2_one_field<<<2, 128>>>(as<float2>(in), out);
    grey_from_uchar4<<<2, 128>>>(as<uchar4>(bytes), image);
    swap_uchar3<<<2, 128>>>(as<uchar3>(bytes), as<uchar3>(image));
    pixels_in_shared<<<2, 128>>>(as<uchar4>(bytes), as<uchar4>(image));
    shared_pairs<<<1, 128>>>(in, out);
    shared_fours<<<1, 128>>>(in, out);
    grid_stride<<<2, 128>>>(in, out, 1500);
    rows_of_uneven_length<<<2, 128>>>(in, numbers, out);
    load_in_ternary<<<2, 128>>>(in, in + 1024, out);
    load_in_short_circuit<<<2, 128>>>(in, results, 256);
    used_in_a_later_if<<<2, 128>>>(in, out);
    shared_after_global_store<<<2, 128>>>(in, out);
    global_after_shared_store<<<2, 128>>>(in, out);
    int_after_float_store<<<2, 128>>>(numbers, out);
    read_after_atomic<<<2, 128>>>(numbers, results + 1024, results);
    restricted_sum<<<2, 128>>>(in, out, 7);
    read_only_loads<<<2, 128>>>(in, out);
    helper_not_inlined<<<2, 128>>>(in, out);
    copy_in_both_branches<<<1, 32>>>(in, in + 1024, out);
    halo_in_else_if<<<1, 32>>>(in, out);
    stores_in_both_branches<<<1, 64>>>(out);
    stores_in_a_switch<<<1, 64>>>(in, out);
    even_and_odd_threads<<<2, 128>>>(in, out);
    edge_or_inside<<<2, 128>>>(in, out, 250);
    tile_or_zero<<<2, 128>>>(in, out, 200);
    neighbour_from_either_memory<<<2, 128>>>(in, out);
    binary_search<<<2, 128>>>(sorted, numbers, results, 1000);
    std::puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
