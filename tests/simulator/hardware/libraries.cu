// cuRAND and half precision, one labelled line for each topic. The output of an H100 is in
// h100-libraries.out. Normal numbers depend on the maths library, so they are rounded.
#include <cuda_fp16.h>
#include <curand.h>
#include <curand_kernel.h>

#include <cstdio>
#include <cstring>
#include <initializer_list>

constexpr int capacity = 1 << 15;
constexpr int threads = 64;

void* device;
alignas(8) unsigned char host[capacity * 8];

template <class T>
const T* fetch(int count) {
    cudaMemcpy(host, device, count * sizeof(T), cudaMemcpyDeviceToHost);
    return reinterpret_cast<const T*>(host);
}

unsigned hash(const void* start, size_t bytes) {
    unsigned result = 2166136261U;
    for (size_t i = 0; i < bytes; ++i)
        result = (result ^ static_cast<const unsigned char*>(start)[i]) * 16777619U;
    return result;
}

// A kernel leaves a row of `width` results for each of the names.
template <class T>
void print_rows(const char* names, int width) {
    for (int row = 0; *names != '\0'; ++row) {
        const int length = strcspn(names, ",");
        const T* values = fetch<T>((row + 1) * width) + row * width;
        printf("%.*s: %08x\n", length, names, hash(values, width * sizeof(T)));
        names += length + strspn(names + length, ", ");
    }
}

template <class T>
void print_rounded(const char* name, int count) {
    const T* values = fetch<T>(count);
    printf("%s:", name);
    for (int i = 0; i < count; ++i) printf(sizeof(T) == 4 ? " %.3f" : " %.10f", values[i]);
    puts("");
}

// The device API

__global__ void seed_states(curandState* states, unsigned long long seed) {
    const unsigned long long i = threadIdx.x;
    curand_init(seed + i % 2, i < 32 ? i : i * 0x0fedcba987654321, i % 3 * (seed << i), &states[i]);
}

__global__ void draw_exactly(curandState* states, double* out) {
    curandState state = states[threadIdx.x];
    out += threadIdx.x;
    out[0] = curand(&state);
    out[threads] = curand_uniform(&state);
    out[2 * threads] = curand_uniform_double(&state);
    skipahead(~0ULL - threadIdx.x, &state);
    out[3 * threads] = curand(&state);
    states[threadIdx.x] = state;
    skipahead_sequence(threadIdx.x, &states[threadIdx.x]);
    out[4 * threads] = curand(&states[threadIdx.x]);
    for (int i = 0; i < 3; ++i) out[(5 + i) * threads] = curand_poisson(&state, 3.5 + i * i * 1200);
}

// A normal number that is waiting is not used for a log-normal one.
__global__ void draw_normals(curandState* state, float* out) {
    for (int i = 0; i < 3; ++i) *out++ = curand_normal(state);
    for (int i = 0; i < 2; ++i) *out++ = curand_log_normal(state, 1, 0.5F);
    *out++ = curand_normal2(state).y;
    *out++ = curand_log_normal2(state, 0, 1).x;
}

__global__ void draw_normals(curandState* state, double* out) {
    for (int i = 0; i < 3; ++i) *out++ = curand_normal_double(state);
    *out++ = curand_log_normal_double(state, 1, 0.5);
    *out++ = curand_normal2_double(state).y;
}

void device_api() {
    curandState* states = nullptr;
    cudaMalloc(&states, threads * sizeof(curandState));
    printf("state: %zu bytes, aligned to %zu\n", sizeof(curandState), alignof(curandState));
    seed_states<<<1, threads>>>(states, 0x123456789abcdef);
    draw_exactly<<<1, threads>>>(states, static_cast<double*>(device));
    print_rows<double>(
        "curand, uniform, uniform double, skipahead, skipahead_sequence, "
        "small poisson, medium poisson, large poisson",
        threads);
    draw_normals<<<1, 1>>>(states, static_cast<float*>(device));
    print_rounded<float>("normals", 7);
    draw_normals<<<1, 1>>>(states, static_cast<double*>(device));
    print_rounded<double>("double normals", 5);
    cudaFree(states);
}

// The host API. Each call goes on from the one before.

void host_api() {
    auto* const integers = static_cast<unsigned*>(device);
    auto* const floats = static_cast<float*>(device);
    auto* const doubles = static_cast<double*>(device);
    curandGenerator_t generator = nullptr;
    const auto print_integers = [&](const char* name) {
        curandGenerate(generator, integers, 5000);
        print_rows<unsigned>(name, 5000);
    };
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    print_integers("no seed");
    curandSetPseudoRandomGeneratorSeed(generator, 1234);
    print_integers("a seed keeps the offset");
    curandGenerateUniform(generator, floats, 4097);
    print_rows<float>("uniforms", 4097);
    curandGenerateUniformDouble(generator, doubles, 9001);
    print_rows<double>("double uniforms", 9001);
    curandGenerateNormal(generator, floats, 4, 10, 2);
    print_rounded<float>("generated normals", 4);
    curandGenerateLogNormal(generator, floats, 4, 1, 0.5F);
    print_rounded<float>("generated log-normals", 4);
    curandGenerateNormalDouble(generator, doubles, 2, 10, 2);
    print_rounded<double>("generated double normals", 2);
    curandGenerateLogNormalDouble(generator, doubles, 2, 1, 0.5);
    print_rounded<double>("generated double log-normals", 2);
    for (const double mean : {0.5, 20.0, 1500.0, 30000.0}) {
        curandGeneratePoisson(generator, integers, 1000, mean);
        print_rows<unsigned>("generated poisson", 1000);
    }
    print_integers("after all kinds");
    curandGenerateSeeds(generator);
    print_integers("after new seeds");
    curandSetGeneratorOffset(generator, (1ULL << 50) + 77);
    print_integers("offset");
    curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_SEEDED);
    print_integers("seeded ordering");

    cudaStream_t stream = nullptr;
    cudaStreamCreate(&stream);
    unsigned* pinned = nullptr;
    cudaMallocHost(&pinned, 100 * sizeof(unsigned));
    curandSetStream(generator, stream);
    curandGenerate(generator, pinned, 100);
    cudaStreamSynchronize(stream);
    printf("pinned, in a stream: %08x\n", hash(pinned, 100 * sizeof(unsigned)));

    printf("errors: %d %d %d %d %d %d\n", curandGenerateNormal(generator, floats, 3, 0, 1),
           curandGeneratePoisson(generator, integers, 1, 0), curandGenerate(nullptr, integers, 1),
           curandSetGeneratorOrdering(generator, CURAND_ORDERING_QUASI_DEFAULT),
           curandGenerateLongLong(generator, static_cast<unsigned long long*>(device), 1),
           curandSetQuasiRandomGeneratorDimensions(generator, 2));
    curandDestroyGenerator(generator);
    cudaFreeHost(pinned);
    cudaStreamDestroy(stream);

    curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_XORWOW);
    curandGenerate(generator, reinterpret_cast<unsigned*>(host), 5000);
    printf("on the host: %08x\n", hash(host, 5000 * sizeof(unsigned)));
    curandDestroyGenerator(generator);
}

// Half precision

constexpr int cases = 1024;

// The first 256 cases are every pair of the awkward values, and the rest are scattered.
__host__ __device__ half operand(unsigned i, unsigned which) {
    const unsigned short awkward[] = {0x0000, 0x8000, 0x0001, 0x83ff, 0x0400, 0x3800,
                                      0x3c00, 0xbc00, 0x3c01, 0x4100, 0x7bff, 0xfbff,
                                      0x7c00, 0xfc00, 0x7e00, 0xfd01};
    const unsigned scattered = (i * 3 + which) * 2654435761U;
    return __ushort_as_half(i < 256 ? awkward[(i >> 4 * which) % 16] : scattered * scattered >> 16);
}

__host__ __device__ unsigned bits(half2 pair) {
    return __half_as_ushort(pair.x) | static_cast<unsigned>(__half_as_ushort(pair.y)) << 16;
}

__host__ __device__ unsigned bits(half low, half high) {
    return bits(make_half2(low, high));
}

constexpr const char* anywhere_names =
    "add and subtract, multiply and divide, saturated, extremes, signs, comparisons, pairs, "
    "from float, from float directed, from double and int, to float, to integers";

__host__ __device__ void work_anywhere(unsigned i, unsigned* out) {
    const half a = operand(i, 0);
    const half b = operand(i, 1);
    const auto keep = [&](unsigned result) {
        out[i] = result;
        out += cases;
    };
    keep(bits(a + b, __hsub_rn(a, b)));
    keep(bits(a * b, a / b));
    keep(bits(__hadd_sat(b, b), __hmul_sat(a, a)));
    keep(bits(__hmax(a, b), __hmin_nan(a, b)));
    keep(bits(-a, __habs(b)));
    keep((a == b) | (a != b) << 1 | __hne(a, b) << 2 | (a < b) << 3 | __hgeu(a, b) << 4);
    const half2 pair = {a, b};
    keep(bits(__hmin2(pair, __lowhigh2highlow(pair))) ^ __hle2_mask(pair, __low2half2(pair)));
    // Some are ties, and some fall between halves.
    const float number = __half2float(a) * (i % 2 == 0 ? 1 + 0x1p-11F : 1.37F);
    keep(bits(number, __float2half_rz(number)));
    keep(bits(__float2half_ru(number), __float2half_rd(number)));
    keep(bits(__double2half(1 + 0x1p-11 + (i - 512.0) * 0x1p-40), __int2half_ru(i * 137 - 70000)));
    unsigned widened = 0;
    const float wide = a;
    memcpy(&widened, &wide, sizeof wide);
    keep(widened);
    keep(static_cast<int>(a) + __half2uchar_rz(a) + __half2short_rz(b) + (__half2ull_rz(b) >> 40));
}

__global__ void work_halves(unsigned* out) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    work_anywhere(i, out);
    out += 12 * cases + i;
    const half a = operand(i, 0);
    const half b = operand(i, 1);
    const half c = operand(i, 2);
    out[0] = bits(__hfma(a, b, c), __hfma_relu(a, c, b));
    out[cases] = bits(__hcmadd({a, b}, {c, a}, {b, c}));
    out[2 * cases] = __half2int_rn(a) + __half2ushort_ru(b) + __half2ll_rd(c);
    out[3 * cases] = bits(hrint(a), hfloor(b));
    out[4 * cases] = bits(hsqrt(a), hrcp(b));
    out[5 * cases] = bits(hexp(a), hlog(b));
    out[6 * cases] = bits(hsin(a), hcos(b));
    out[7 * cases] =
        bits(__shfl_xor_sync(~0U, half2{a, b}, 5)) ^ bits(__shfl_up_sync(~0U, c, 1), c);
}

// These sums are exact, so their order does not matter. The last one is subnormal.
__global__ void add_atomically(half2* sums) {
    atomicAdd(&sums[0], __floats2half2_rn(threadIdx.x % 8, -0.5F));
    atomicAdd(&sums[1].x + threadIdx.x % 2,
              threadIdx.x % 2 == 0 ? half(2) : CUDART_MIN_DENORM_FP16);
}

// The test looks at how a trace counts these two accesses.
__global__ void widen(const half* in, half2* out) {
    out[threadIdx.x] = __half2half2(in[threadIdx.x]);
}

// The square of 1 + 2^-10 ends in 2^-20, which only a fused sum keeps.
__global__ void fuse(const half2* in, half2* out) {
    out[0] = in[0] * in[0] - in[1];
    out[1] = {__hadd_rn(__hmul_rn(in[2].x, in[2].x), -in[1].x),
              in[1].y - in[2].y * __ldg(&in[2].y)};
}

void halves() {
    static unsigned on_host[12 * cases];
    for (int i = 0; i < cases; ++i) work_anywhere(i, on_host);
    printf("halves on the host: %08x\n", hash(on_host, sizeof on_host));
    work_halves<<<cases / threads, threads>>>(static_cast<unsigned*>(device));
    char names[400];
    snprintf(names, sizeof names, "%s, %s", anywhere_names,
             "fma, complex fma, to rounded integers, whole numbers, roots, exp and log, sin and "
             "cos, shuffles");
    print_rows<unsigned>(names, cases);

    auto* const pairs = static_cast<half2*>(device);
    cudaMemset(pairs, 0, 2 * sizeof(half2));
    add_atomically<<<2, threads>>>(pairs);
    const half2* results = fetch<half2>(2);
    printf("atomics: %08x %08x\n", bits(results[0]), bits(results[1]));

    widen<<<1, 32>>>(&pairs[32].x, pairs);
    print_rows<half2>("widened", 32);

    const half2 root = __float2half2_rn(1 + 0x1p-10F);
    const half2 in[] = {root, root * root, root};
    cudaMemcpy(pairs + 2, in, sizeof in, cudaMemcpyHostToDevice);
    fuse<<<1, 1>>>(pairs + 2, pairs);
    results = fetch<half2>(2);
    printf("fused: %08x %08x\n", bits(results[0]), bits(results[1]));
}

int main() {
    cudaMalloc(&device, sizeof host);
    device_api();
    host_api();
    halves();
    cudaFree(device);
    return cudaDeviceSynchronize();
}
