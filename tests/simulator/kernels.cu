// What device code does: launches, shared memory, barriers, warps, atomics and intrinsics.

#include <cuda_pipeline_primitives.h>

#include "tests/simulator/expect.cuh"

namespace {

constexpr unsigned all = 0xffffffff;

__global__ void count_visits(int* visits, bool wait) {
    const int block = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
    const int thread = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    if (thread < 40 && wait) {
        ++visits[block * 105 + thread];
        return;
    }
    if (wait) {
        __syncthreads();
    }
    ++visits[block * 105 + threadIdx.x + 7 * (threadIdx.y + 5 * threadIdx.z)];
}

struct Pair {
    int a, b;
};

template <class T, int Scale = 1>
__global__ void store(T* out, const int* optional, Pair pair, int extra = 100) {
    *out = Scale * (pair.a + pair.b) + extra + (optional != nullptr ? *optional : 0);
}

template <int N>
constexpr int constant = N;

__global__ void __launch_bounds__(64) reverse_rows(int* out) {
    extern __shared__ int rows[][32];
    rows[threadIdx.y][threadIdx.x] = threadIdx.y * 32 + threadIdx.x;
    __syncthreads();
    out[threadIdx.y * 32 + threadIdx.x] = rows[1 - threadIdx.y][31 - threadIdx.x];
}

__global__ void barriers(int* failed_line, int zero) {
    __shared__ int sums[1024];
    const int t = threadIdx.x + zero;
    sums[t] = t + blockIdx.x;
#pragma unroll
    for (int half = 512; half > 0; half /= 2) {
        __syncthreads();
        if (t < half) {
            sums[t] += sums[t + half];
        }
    }
    EXPECT(__syncthreads_count(t % 4 == 0) == 256);
    EXPECT(sums[0] == 523776 + 1024 * static_cast<int>(blockIdx.x));
    EXPECT(__syncthreads_and(t != 700) == 0);
    EXPECT(__syncthreads_and(7) != 0);
    EXPECT(__syncthreads_or(t == 700) != 0);
    EXPECT(__syncthreads_or(0) == 0);
}

__global__ void shuffles(int* failed_line, int zero) {
    const int lane = (threadIdx.y * blockDim.x + threadIdx.x) % 32 + zero;
    EXPECT(__shfl_sync(all, lane, 5) == 5);
    EXPECT(__shfl_sync(all, lane, lane - 1) == (lane + 31) % 32);
    EXPECT(__shfl_sync(all, lane, 9, 8) == lane / 8 * 8 + 1);
    EXPECT(__shfl_up_sync(all, lane, 3) == (lane < 3 ? lane : lane - 3));
    EXPECT(__shfl_up_sync(all, lane, 1, 4) == (lane % 4 == 0 ? lane : lane - 1));
    EXPECT(__shfl_down_sync(all, lane * 0.5F, 2) == (lane > 29 ? lane : lane + 2) * 0.5F);
    EXPECT(__shfl_down_sync(all, lane, 8, 16) == (lane % 16 < 8 ? lane + 8 : lane));
    EXPECT(__shfl_xor_sync(all, lane * 1e100, 21) == (lane ^ 21) * 1e100);
    EXPECT(__shfl_xor_sync(all, lane, 16, 16) == lane % 16);
    if (lane % 2 == 0) {
        EXPECT(__shfl_xor_sync(0x55555555, lane, 2) == (lane ^ 2));
    } else {
        EXPECT(__shfl_sync(0xaaaaaaaa, lane, 31) == 31);
    }
    __syncwarp();
}

__global__ void votes(int* failed_line, int zero) {
    const int lane = threadIdx.x % 32 + zero;
    const unsigned present = threadIdx.x < 32 ? all : 0xff;
    EXPECT(__activemask() == present);
    EXPECT(__ballot_sync(present, lane % 4 == 1) == (0x22222222 & present));
    EXPECT(__any_sync(present, lane == 7) != 0);
    EXPECT(__all_sync(present, lane != 7) == 0);
    EXPECT(__all_sync(present, 2) != 0);
    EXPECT(__match_any_sync(present, lane / 4) == 0xfU << (lane / 4 * 4));
    int same = 0;
    EXPECT(__match_all_sync(present, 1.5F, &same) == present && same != 0);
    EXPECT(__match_all_sync(present, lane, &same) == 0 && same == 0);
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
    EXPECT(__reduce_add_sync(present, lane) == (present == all ? 496 : 28));
    EXPECT(__reduce_min_sync(present, lane - 3) == -3);
    EXPECT(__reduce_max_sync(present, lane - 3U) == all);
    EXPECT(__reduce_or_sync(present, 1U << lane) == present);
    EXPECT(__reduce_and_sync(present, ~(1U << lane)) == ~present);
    EXPECT(__reduce_xor_sync(present, 3U) == 0);
#endif
    if (lane >= 4) {
        return;
    }
    EXPECT(__ballot_sync(all, 1) == 0xf);  // Lanes that have exited are not waited for.
}

__global__ void contend(int* cells, unsigned* counters, float* sum) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&cells[0], 1);
    atomicSub(&cells[1], 2);
    atomicMin(&cells[2], -i);
    atomicMax(&cells[3], i);
    atomicOr(&cells[4], 1 << i % 8);
    atomicXor(&cells[5], i == 9 ? 5 : 0);
    atomicAdd(&cells[7], atomicCAS(&cells[6], 0, 42) == 0 ? 1 : 0);
    atomicAdd(&cells[9], atomicExch(&cells[8], 7) == 0 ? 1 : 0);
    atomicInc(&counters[0], 999);
    atomicDec(&counters[1], 999);
    atomicAdd(sum, 0.5F);
}

// `zero` keeps nvcc from working these out at compile time.
__global__ void integer_intrinsics(int* failed_line, int zero) {
    const unsigned a = 0x80ff017f + zero;
    const unsigned b = 0x7f02ff01 + zero;
    EXPECT(__popc(a) == 17 && __ffs(zero + 8) == 4 && __ffs(zero) == 0);
    EXPECT(__clz(zero) == 32 && __clz(b) == 1 && __brev(a) == 0xfe80ff01);
    EXPECT(__byte_perm(a, b, 0x7430) == 0x7f01807f);
    EXPECT(__funnelshift_l(a, b, 40) == 0x02ff0180 && __funnelshift_lc(a, b, 40) == a);
    EXPECT(__funnelshift_r(a, b, 40) == 0x0180ff01 && __funnelshift_rc(a, b, 40) == b);
    EXPECT(__umulhi(a, 16) == 8 && __mulhi(a, 16) == -8 && __mul24(a, 1) == -65153);
    EXPECT(__dp4a(a, b, 1U) == 17149 && __dp4a(int(a), int(b), 1) == -16131);
    EXPECT(__dp2a_lo(a, b, 0U) == 8421248 && __dp2a_hi(a, b, 0U) == 4194687);
    EXPECT(__vminu4(a, b) == 0x7f020101 && __vmaxu4(a, b) == 0x80ffff7f);
    EXPECT(__vmins4(a, b) == 0x80ffff01 && __vminu2(a, b) == 0x7f02017f);
    EXPECT(__vadd4(a, b) == 0xff010080 && __vaddus4(a, b) == 0xffffff80);
    EXPECT(__vsubss4(a, b) == 0x80fd027e && __vavgu4(a, b) == 0x80818040);
    EXPECT(__vcmpgtu4(a, b) == 0xffff00ff && __vsadu4(a, b) == 634);
    EXPECT(__vimin3_u16x2(a, b, 0x1000ffff) == 0x1000017f);
    EXPECT(__vimax3_u16x2(a, b, 0x1000ffff) == 0x80ffffff);
    EXPECT(min(zero - 1, 1U) == 1 && max(zero - 1, -2) == -1 && min(1.5F, 2.0) == 1.5);
}

__device__ bool is_near(double value, double expected) {
    return fabs(value / expected - 1) < 2e-6;
}

__global__ void rarer_functions(int* failed_line, int zero) {
    const float one = 1.0F + zero;
    const float parts[] = {3 * one, 4, 12};
    EXPECT(is_near(normf(3, parts), 13) && is_near(rnormf(2, parts), 0.2));
    EXPECT(is_near(erfcxf(one), 0.427583576) && is_near(erfcx(50.0 * one), 0.0112815363));
    EXPECT(is_near(cyl_bessel_i0f(one), 1.266065878) &&
           is_near(cyl_bessel_i1(-10.0 * one), -2670.988304));
    const unsigned odd = 0xaaaaaaaa + zero;
    EXPECT(__fns(odd, 3, 1) == 3 && __fns(odd, 2, 1) == 3 && __fns(odd, 2, -1) == 1);
    EXPECT(__fns(odd, 3, 0) == 3 && __fns(odd, 2, 0) == all);
}

__global__ void float_intrinsics(int* failed_line, int zero) {
    const float one = 1.0F + zero;
    const float nan = __int_as_float(0x7fffffff + zero);
    EXPECT(__float2int_rn(2.5F * one) == 2 && __float2int_rn(3.5F * one) == 4);
    EXPECT(__float2int_rd(-0.5F * one) == -1 && __float2int_ru(0.1F * one) == 1);
    EXPECT(__float2int_rz(1e20F * one) == 0x7fffffff && __float2uint_rz(-5 * one) == 0);
    EXPECT(__float2int_rn(nan) == 0 && __saturatef(nan) == 0 && __saturatef(3 * one) == 1);
    EXPECT(min(nan, one) == 1 && max(one, nan) == 1 && __float_as_int(one) == 0x3f800000);
    EXPECT(fabsf(rsqrtf(4 * one) - 0.5F) < 1e-6F && __fsqrt_rn(9 * one) == 3);
    EXPECT(fabsf(__expf(one) - 2.718282F) < 1e-5F && cospif(one / 2) == 0);
    const float x = one + 0x1p-13F;
    EXPECT(__fmul_rn(x, x) - (1 + 0x1p-12F) == 0 && __fmaf_rn(x, x, -1 - 0x1p-12F) == 0x1p-26F);
}

static_assert(alignof(float4) == 16 && alignof(float2) == 8 && alignof(float3) == 4);
static_assert(alignof(uchar4) == 4 && alignof(short4) == 8 && alignof(double2) == 16);

__global__ void copy_asynchronously(int* cells) {
    __shared__ int4 staged[2];
    __pipeline_memcpy_async(&staged[0], &cells[4], 16, 4);
    __pipeline_memcpy_async(&staged[1].x, &cells[2], 8);
    __pipeline_memcpy_async(&staged[1].z, &cells[1], 4, 4);
    __pipeline_memcpy_async(&staged[1].w, &cells[0], 4);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    reinterpret_cast<int4*>(cells)[0] = staged[0];
    reinterpret_cast<int4*>(cells)[1] = staged[1];
}

}  // namespace

TEST_CASE("every thread of a 3D launch runs once, also when some leave before a barrier") {
    for (const bool wait : {false, true}) {
        const Managed<int> visits(11 * 6 * 3 * 105);
        count_visits<<<dim3(11, 6, 3), dim3(7, 5, 3)>>>(visits.get(), wait);
        CHECK(visits.read() == Ints(11 * 6 * 3 * 105, 1));
    }
}

#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)

TEST_CASE("launch arguments behave as in a call, and are evaluated once") {
    const Managed<int> out(5);
    int* next = out.get();
    store<<<1, 1>>>(next++, NULL, {1, 2});                      // NOLINT(modernize-use-nullptr)
    store<int, 2><<<1, 1, 0, nullptr>>>(next++, 0, {1, 2}, 0);  // NOLINT(modernize-use-nullptr)
    LAUNCH(store, next + 0, out.get(), Pair{3, 4});
    // clang-format off
    store<<<8 >> 3, (constant<1>)>>>(next + 1, nullptr, Pair{5, 6}, 1);
    // clang-format on
    const auto pointer = &store<int, 3>;
    (*pointer)<<<1, 1>>>(next + 2, nullptr, {min(1, 2), 1}, 1);
    CHECK(out.read() == Ints{103, 6, 210, 12, 7});
}

TEST_CASE("dynamic shared memory above 48 KB needs opting in, and launch bounds hold") {
    const Managed<int> out(64);
    reverse_rows<<<1, dim3(32, 2), 60000>>>(out.get());
    CHECK(cudaGetLastError() == cudaErrorInvalidValue);
    REQUIRE(cudaFuncSetAttribute(reverse_rows, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                 60000) == cudaSuccess);
    reverse_rows<<<1, dim3(32, 3), 60000>>>(out.get());
    CHECK(cudaGetLastError() != cudaSuccess);
    reverse_rows<<<1, dim3(32, 2), 60000>>>(out.get());
    const Ints result = out.read();
    CHECK(Ints{result[0], result[33], result[63]} == Ints{63, 30, 0});
}

TEST_CASE("barriers order a block and count votes") {
    CHECK(failed_line_of(barriers, 9, 1024) == 0);
}

TEST_CASE("shuffles") {
    CHECK(failed_line_of(shuffles, 3, dim3(16, 6)) == 0);
}

TEST_CASE("votes, matches and reductions") {
    CHECK(failed_line_of(votes, 3, 40) == 0);
}

TEST_CASE("asynchronous copies to shared memory, with zeros at the end") {
    const Managed<int> cells(8);
    for (int i = 0; i < 8; ++i) {
        cells.get()[i] = i + 1;
    }
    copy_asynchronously<<<1, 1>>>(cells.get());
    CHECK(cells.read() == Ints{5, 6, 7, 0, 3, 4, 0, 1});
}

TEST_CASE("integer and SIMD intrinsics") {
    CHECK(failed_line_of(integer_intrinsics, 1, 1) == 0);
}

TEST_CASE("float intrinsics") {
    CHECK(failed_line_of(float_intrinsics, 1, 1) == 0);
    CHECK(failed_line_of(rarer_functions, 1, 1) == 0);
}

TEST_CASE("atomics lose nothing between blocks") {
    const Managed<int> cells(10);
    const Managed<unsigned> counters(2);
    const Managed<float> sum(1);
    contend<<<1024, 256>>>(cells.get(), counters.get(), sum.get());
    CHECK(cells.read() == Ints{262144, -524288, -262143, 262143, 255, 5, 42, 1, 7, 1});
    CHECK(counters.read() == std::vector<unsigned>{144, 856});
    CHECK(sum.read()[0] == 131072);
}
