// Values and behaviour in which a card may differ from a CPU, one labelled line for each topic.
// Inputs are kernel arguments unless the label says "constant", because the compiler's own
// arithmetic need not agree with the card's. The output of an H100 is in h100-values.out.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <utility>

using namespace std;

// Kernels leave their results here, so that most lines do not depend on the device's printf.
__managed__ unsigned long long results[64];
__managed__ int result_count;

template <typename... Values>
__device__ void keep(Values... values) {
    ((results[result_count++] = values), ...);
}

__device__ unsigned bits(float value) {
    return __float_as_uint(value);
}

__device__ unsigned long long bits(double value) {
    return __double_as_longlong(value);
}

void finish() {
    const cudaError_t error = cudaDeviceSynchronize();
    if (error == cudaSuccess) return;
    puts(cudaGetErrorName(error));
    exit(1);
}

void show(const char* label, const char* format = " %lld") {
    finish();
    printf("%s:", label);
    for (int i = 0; i < result_count; ++i) printf(format, results[i]);
    printf("\n");
    result_count = 0;
}

void show_hex(const char* label) {
    show(label, " %llx");
}

// C++ leaves many of these conversions and shifts undefined, but CUDA programs rely on them.

template <typename Real>
struct Samples {
    Real values[11] = {-1.5, -200, 300, -4e4, 7e4, -5e9, 5e9, 1e20, NAN, INFINITY, -INFINITY};
};

template <typename Integer, typename Real>
__global__ void cast(Samples<Real> samples) {
    for (const Real value : samples.values) keep(static_cast<Integer>(value));
}

template <typename Integer>
void show_casts(const char* name) {
    const char* format = Integer(-1) < Integer(1) ? " %lld" : " %llu";
    char label[32];
    cast<Integer><<<1, 1>>>(Samples<float>{});
    snprintf(label, sizeof label, "float to %s", name);
    show(label, format);
    cast<Integer><<<1, 1>>>(Samples<double>{});
    snprintf(label, sizeof label, "double to %s", name);
    show(label, format);
}

__global__ void cast_constants() {
    float negative = -1.5f, large = 5e9f, infinite = INFINITY, not_a_number = NAN;
    keep(unsigned(negative), int(large), unsigned(large), int(infinite), int(not_a_number));
}

__global__ void cast_constants_to_bytes() {
    float negative = -1.5f, large = 300;
    keep((unsigned char)negative, (unsigned char)large, (signed char)large);
}

struct Distances {
    int values[5] = {31, 32, 33, 64, 100};
};

template <typename Integer>
__global__ void shift(Integer value, Distances distances, bool left) {
    for (const int by : distances.values) {
        const Integer shifted = left ? value << by : value >> by;
        keep(sizeof shifted == 4 ? shifted & 0xffffffffull : shifted);
    }
}

template <typename Integer>
void show_shifts(const char* name, Integer value) {
    for (const bool left : {true, false}) {
        char label[32];
        shift<<<1, 1>>>(value, Distances{}, left);
        snprintf(label, sizeof label, "%s shifted %s", name, left ? "left" : "right");
        show_hex(label);
    }
}

// The next kernels test floating-point arithmetic.

template <typename Real>
__global__ void extremes(Real not_a_number, Real one) {
    keep(bits(min(not_a_number, one)), bits(min(one, not_a_number)));
    keep(bits(max(not_a_number, one)), bits(max(one, not_a_number)));
    keep(bits(fmin(not_a_number, one)), bits(fmax(one, not_a_number)));
}

__global__ void extremes_by_name(float not_a_number, float one, float zero, float minus_zero) {
    keep(bits(fminf(not_a_number, one)), bits(fmaxf(one, not_a_number)));
    keep(bits(fminf(zero, minus_zero)), bits(fminf(minus_zero, zero)));
    keep(bits(fmaxf(zero, minus_zero)), bits(fmaxf(minus_zero, zero)));
}

template <typename Real>
__device__ Real times(Real a, Real b) {
    return a * b;
}

template <typename Real>
__device__ __noinline__ Real times_not_inlined(Real a, Real b) {
    return a * b;
}

__device__ float times_rounded(float a, float b) {
    return __fmul_rn(a, b);
}

__device__ double times_rounded(double a, double b) {
    return __dmul_rn(a, b);
}

enum Form {
    add,
    subtract,
    subtract_from,
    two_products,
    difference_of_products,
    three_squares,
    across_statements,
    inlined_helper,
    helper_not_inlined,
    added_twice,
    added_and_kept,
    added_in_a_branch,
    rounded_product,
    explicit_fma,
};

// Each form is a kernel of its own, since a product shared between forms could change the fusing.
template <Form form, typename Real>
__global__ void fuse(Real a, Real b, Real c, Real d) {
    if constexpr (form == add) keep(bits(a * b + c));
    if constexpr (form == subtract) keep(bits(a * b - c));
    if constexpr (form == subtract_from) keep(bits(c - a * b));
    if constexpr (form == two_products) keep(bits(a * b + c * d));
    if constexpr (form == difference_of_products) keep(bits(a * b - c * d));
    if constexpr (form == three_squares) keep(bits(a * a + b * b + c * c));
    if constexpr (form == inlined_helper) keep(bits(times(a, b) + c));
    if constexpr (form == helper_not_inlined) keep(bits(times_not_inlined(a, b) + c));
    if constexpr (form == rounded_product) keep(bits(times_rounded(a, b) + c));
    if constexpr (form == explicit_fma) keep(bits(fma(a, b, c)));
    if constexpr (form == across_statements) {
        Real value = a * b;
        value += c;
        keep(bits(value));
    }
    if constexpr (form == added_twice) {
        const Real product = a * b;
        keep(bits(product + c), bits(product - d));
    }
    if constexpr (form == added_and_kept) {
        const Real product = a * b;
        keep(bits(product + c), bits(product));
    }
    if constexpr (form == added_in_a_branch) {
        const Real product = a * b;
        if (d > 0) keep(bits(product + c));
    }
}

// With c = sign * round(a * b), a fused form leaves the product's rounding error and others zero.
template <Form form>
void show_residue(const char* label, int sign) {
    fuse<form><<<1, 1>>>(1.1f, 1.7f, sign * (1.1f * 1.7f), 1.1f * 1.7f);
    fuse<form><<<1, 1>>>(1.1, 1.7, sign * (1.1 * 1.7), 1.1 * 1.7);
    show_hex(label);
}

// The two products cancel, so the sign of the residue tells which of them was fused.
template <Form form>
void show_two_products(const char* label, int sign) {
    fuse<form><<<1, 1>>>(1.1f, 1.7f, sign * 1.1f, 1.7f);
    fuse<form><<<1, 1>>>(1.1, 1.7, sign * 1.1, 1.7);
    show_hex(label);
}

// These inputs give a different line for each order in which the squares could be fused.
template <typename Real>
void show_three_squares(const char* label) {
    for (int i = 1; i <= 12; ++i) {
        fuse<three_squares><<<1, 1>>>(Real(i + 28) / 23, Real(i + 30) / 29, Real(i) / 17, Real(0));
    }
    show_hex(label);
}

__global__ void fuse_constants() {
    float a = 1.1f, b = 1.7f;
    keep(bits(a * b - 1.87000012f));
}

__global__ void invalid_bits(float zero, float minus_one, float infinite) {
    keep(bits(zero / zero), bits(sqrtf(minus_one)), bits(infinite - infinite));
    keep(bits(zero * infinite), bits(double(zero) / zero), bits(sqrt(double(minus_one))));
}

__global__ void print_invalid(float zero, float minus_one) {
    printf("invalid operations printed: %f %f %f %f %f\n", zero / zero, sqrtf(minus_one),
           double(zero) / zero, sqrt(double(minus_one)), minus_one / zero);
    printf("constant invalid operations printed: %f %f\n", 0.0f / 0.0f, sqrtf(-1));
}

#define EACH_WAY(name, ...)                                                                        \
    keep(bits(name##_rn(__VA_ARGS__)), bits(name##_rz(__VA_ARGS__)), bits(name##_ru(__VA_ARGS__)), \
         bits(name##_rd(__VA_ARGS__)))

__global__ void round_floats(float a, float b) {
    EACH_WAY(__fadd, a, b);
    EACH_WAY(__fmul, a, b);
    EACH_WAY(__fdiv, a, b);
    EACH_WAY(__fmaf, a, b, a);
    EACH_WAY(__fsqrt, a);
}

__global__ void round_doubles(double a, double b) {
    EACH_WAY(__dadd, a, b);
    EACH_WAY(__dmul, a, b);
    EACH_WAY(__ddiv, a, b);
    EACH_WAY(__dsqrt, a);
}

__global__ void round_to_floats(int integer, double real) {
    EACH_WAY(__int2float, integer);
    EACH_WAY(__double2float, real);
}

__global__ void round_to_integers(float value) {
    keep(__float2int_rn(value), __float2int_rz(value), __float2int_ru(value));
    keep(__float2int_rd(value), lroundf(value), lrintf(value));
}

// The next kernels test the device's printf.

__global__ void print_formats(int n, float x, long long wide) {
    printf("printf integers: %d %i %u %x %X %o %c %hd %%\n", -n, n, -n, n, n, n, n + 23, short(-n));
    printf("printf flags: [%5d] [%-5d] [%05d] [%+d] [% d] [%#x] [%.4d]\n", n, n, n, n, n, n, n);
    printf("printf wide integers: %ld %lld %llu %llx\n", long(wide), wide, wide, wide);
    printf("printf reals: %f %.2f [%9.3f] %e %E %g %G %a %lf\n", x, x, x, x, x, x, x, x, x);
    printf("printf strings: %s [%6s] [%-6s] [%.2s]\n", "warp", "warp", "warp", "warp");
    printf("printf star width: [%*d]\n", 6, n);
    printf("printf null pointer: %p\n", static_cast<void*>(nullptr));
}

__global__ void print_twice() {
    printf(" a%d", threadIdx.x);
    printf(" b%d", threadIdx.x);
}

__global__ void print_once() {
    printf(" device");
}

// The next kernels use features of C++ that are rare in device code.

struct Shape {
    __device__ virtual ~Shape() {}
    __device__ virtual int area() const = 0;
};

struct Square : Shape {
    int side;
    __device__ explicit Square(int side) : side(side) {}
    __device__ ~Square() override { keep(-side); }
    __device__ int area() const override { return side * side; }
};

struct Triangle : Shape {
    int side;
    __device__ explicit Triangle(int side) : side(side) {}
    __device__ int area() const override { return side * side / 2; }
};

__global__ void virtual_functions(int n) {
    for (int i = n; i < n + 2; ++i) {
        Shape* shape = i % 2 ? static_cast<Shape*>(new Square(i)) : new Triangle(i);
        keep(shape->area());
        delete shape;
    }
}

using Operation = int (*)(int);

__device__ int doubled(int n) {
    return 2 * n;
}

__device__ int squared(int n) {
    return n * n;
}

__device__ Operation operations[] = {doubled, squared};

__global__ void function_pointers(int n, Operation from_host) {
    const Operation chosen = n > 3 ? doubled : squared;
    keep(chosen(n), operations[n % 2](n), from_host(n + 1));
}

__device__ int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

__global__ void recursion(int n) {
    keep(fibonacci(n));
}

__global__ void lambdas(int n) {
    int total = 0;
    const auto add_to_total = [&](auto value) { total += value; };
    auto next = [n]() mutable { return ++n; };
    add_to_total(next());
    add_to_total(short(next()));
    keep(total, n);
}

__global__ void heap(int n) {
    int* zeroed = new int[n]();
    int* raw = static_cast<int*>(malloc(n * sizeof(int)));
    memset(raw, 1, n * sizeof(int));
    memcpy(zeroed, raw, sizeof(int));
    keep(zeroed[0], zeroed[n - 1], reinterpret_cast<size_t>(raw) % 16);
    delete[] zeroed;
    free(raw);
    // The heap holds 8 MiB unless the host asks for more.
    void* too_large = malloc(size_t(n) << 24);
    keep(too_large == nullptr);
    free(too_large);
}

struct Record {
    char tag;
    double weight;
    short parts[3];
};

__device__ __noinline__ Record changed(Record record, int n) {
    record.tag += 1;
    record.weight *= n;
    record.parts[n % 3] = n;
    return record;
}

__global__ void structs(char before, Record record, int n) {
    const Record other = changed(record, n);
    record.parts[0] += before;
    keep(other.tag, int(other.weight), other.parts[1], record.parts[0], record.parts[1]);
}

__global__ void switches(int n) {
    for (int i = 0; i < n; ++i) {
        int value = 0;
        switch (i) {
            case 0:
                value += 1;
                [[fallthrough]];
            case 1:
                value += 10;
                break;
            case 2:
                continue;
            case 4:
                value = 40;
                break;
            default:
                value = -1;
        }
        keep(value);
    }
}

__global__ void wide_integers(unsigned long long a, long long b) {
    const unsigned __int128 square = static_cast<unsigned __int128>(a) * a;
    const __int128 negative = static_cast<__int128>(a) * b;
    keep(square >> 64, square, square / (a - 5), square % (a - 5), negative >> 64, negative / 7);
}

struct Fields {
    unsigned low : 3;
    int middle : 5;
    unsigned high : 20;
};

__global__ void bit_fields(Fields fields, int n) {
    fields.low += n;
    fields.middle += n;
    keep(fields.low, fields.middle, fields.high, sizeof fields);
}

__managed__ int managed_total = 5;

__global__ void add_to_managed() {
    atomicAdd(&managed_total, threadIdx.x);
}

__global__ void standard_library(float x, int n) {
    keep(int(std::sqrt(x)), std::abs(-n), int(std::abs(-x)), std::isnan(x), std::isnan(x * NAN));
    // The powers are rounded, since their last bits are the maths library's own.
    keep(lround(std::pow(x, 2.0f)), lround(std::pow(x, n)), lround(std::pow(n, 2)));
    keep(sizeof std::sqrt(x), sizeof std::sqrt(n), sizeof std::pow(x, 2.0));
    const int moved = std::move(n);
    int sum = 0;
    for (const int value : {moved, 10, 100}) sum += value;
    const std::initializer_list<int> list = {moved, 2};
    keep(sum, list.size());
}

// In the next kernels, threads depend on each other or on the clock.

// Older textbooks end a reduction like this. It holds only while the warp's lanes stay in step.
__global__ void volatile_last_warp(int first) {
    __shared__ int sums[64];
    const int t = threadIdx.x;
    sums[t] = first + t;
    __syncthreads();
    if (t < 32) {
        volatile int* s = sums;
        s[t] = s[t] + s[t + 32];
        s[t] = s[t] + s[t + 16];
        s[t] = s[t] + s[t + 8];
        s[t] = s[t] + s[t + 4];
        s[t] = s[t] + s[t + 2];
        s[t] = s[t] + s[t + 1];
    }
    if (t == 0) keep(sums[0]);
}

__device__ int lock_word;
__device__ volatile int guarded;

__global__ void count_under_lock(int every) {
    if (threadIdx.x % every != 0) return;
    while (atomicCAS(&lock_word, 0, 1) != 0) {
    }
    __threadfence();
    guarded = guarded + 1;
    __threadfence();
    atomicExch(&lock_word, 0);
}

__global__ void take_count() {
    keep(guarded);
    guarded = 0;
}

void show_lock(const char* label, int blocks, int threads, int every) {
    count_under_lock<<<blocks, threads>>>(every);
    take_count<<<1, 1>>>();
    show(label);
}

__device__ int flag;
__device__ volatile int message;

// This ends only because the grid is small enough for all of its blocks to be resident at once.
__global__ void wait_for_last_block(int value) {
    if (blockIdx.x == gridDim.x - 1) {
        message = value;
        __threadfence();
        atomicExch(&flag, 1);
    } else if (blockIdx.x == 0) {
        while (atomicAdd(&flag, 0) == 0) {
        }
        __threadfence();
        keep(message);
    }
}

__global__ void active_lanes(int n) {
    __shared__ unsigned masks[4];
    const int t = threadIdx.x;
    if (t % n == 0) {
        const unsigned mask = __activemask();
        if (t == 0) masks[0] = mask;
    } else {
        const unsigned mask = __activemask();
        if (t == 1) masks[1] = mask;
    }
    __syncwarp(t < 32 ? 0xffffffff : 0xff);
    const unsigned mask = __activemask();
    if (t % 32 == 0) masks[2 + t / 32] = mask;
    __syncthreads();
    if (t == 0) keep(masks[0], masks[1], masks[2], masks[3]);
}

__global__ void wait_on_clock64(long long cycles) {
    const long long start = clock64();
    while (clock64() - start < cycles) {
    }
}

__global__ void wait_on_clock(long long cycles) {
    // The difference is unsigned so that it stays right when the 32-bit counter wraps.
    const unsigned start = clock();
    while (unsigned(clock()) - start < cycles) {
    }
}

void show_wait(const char* label, void (*kernel)(long long)) {
    int kilohertz = 0;
    cudaDeviceGetAttribute(&kilohertz, cudaDevAttrClockRate, 0);
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    // The first launch loads the kernel, which must not be timed.
    kernel<<<1, 1>>>(0);
    cudaEventRecord(start);
    kernel<<<1, 1>>>(20LL * kilohertz);
    cudaEventRecord(stop);
    finish();
    float milliseconds = 0;
    cudaEventElapsedTime(&milliseconds, start, stop);
    printf("%s: %s\n", label, milliseconds > 10 && milliseconds < 200 ? "yes" : "no");
    cudaEventDestroy(start);
    cudaEventDestroy(stop);
}

void show_integers() {
    printf("cast inputs:");
    for (const double value : Samples<double>{}.values) printf(" %g", value);
    printf("\n");
    show_casts<signed char>("int8");
    show_casts<unsigned char>("uint8");
    show_casts<short>("int16");
    show_casts<unsigned short>("uint16");
    show_casts<int>("int32");
    show_casts<unsigned>("uint32");
    show_casts<long long>("int64");
    show_casts<unsigned long long>("uint64");
    cast_constants<<<1, 1>>>();
    show("constant casts to 32 bits");
    cast_constants_to_bytes<<<1, 1>>>();
    show("constant casts to 8 bits");
    show_shifts("int32", int(0x80000005));
    show_shifts("uint32", 0x80000005u);
    show_shifts("int64", static_cast<long long>(0x8000000000000005));
    show_shifts("uint64", 0x8000000000000005ull);
}

void show_reals() {
    extremes<<<1, 1>>>(NAN, 1.0f);
    show_hex("float min and max with NaN");
    extremes<<<1, 1>>>(double(NAN), 1.0);
    show_hex("double min and max with NaN");
    extremes_by_name<<<1, 1>>>(NAN, 1, 0.0f, -0.0f);
    show_hex("fminf and fmaxf with NaN and zeros");
    show_residue<add>("a*b+c", -1);
    show_residue<subtract>("a*b-c", 1);
    show_residue<subtract_from>("c-a*b", 1);
    show_two_products<two_products>("a*b+c*d", -1);
    show_two_products<difference_of_products>("a*b-c*d", 1);
    show_three_squares<float>("float x*x+y*y+z*z");
    show_three_squares<double>("double x*x+y*y+z*z");
    show_residue<across_statements>("product in an earlier statement", -1);
    show_residue<inlined_helper>("product in an inlined helper", -1);
    show_residue<helper_not_inlined>("product in a helper that is not inlined", -1);
    show_residue<added_twice>("product added twice", -1);
    show_residue<added_and_kept>("product added and stored", -1);
    show_residue<added_in_a_branch>("product added in a branch", -1);
    show_residue<rounded_product>("product by __fmul_rn and __dmul_rn", -1);
    show_residue<explicit_fma>("explicit fma", -1);
    fuse_constants<<<1, 1>>>();
    show_hex("constant a*b-c");
    invalid_bits<<<1, 1>>>(0, -1, INFINITY);
    show_hex("invalid operations");
    print_invalid<<<1, 1>>>(0, -1);
    finish();
    round_floats<<<1, 1>>>(1.1f, -17.3f);
    show_hex("directed rounding of floats");
    round_doubles<<<1, 1>>>(1.1, -17.3);
    show_hex("directed rounding of doubles");
    round_to_floats<<<1, 1>>>(16777219, -0.1);
    show_hex("directed rounding to floats");
    round_to_integers<<<1, 1>>>(2.5f);
    round_to_integers<<<1, 1>>>(-2.5f);
    show("directed rounding to integers");
}

void show_printing() {
    print_formats<<<1, 1>>>(42, 1234.5678f, -5000000000);
    finish();
    printf("two printfs in one warp:");
    print_twice<<<1, 4>>>();
    finish();
    // The driver prints in the background, so the host comes first only if it prints at once.
    printf("\nhost printf before synchronising:");
    print_once<<<1, 1>>>();
    printf(" host");
    finish();
    printf("\n");
}

void show_language() {
    virtual_functions<<<1, 1>>>(5);
    show("virtual functions");
    Operation operation;
    cudaMemcpyFromSymbol(&operation, operations, sizeof operation);
    function_pointers<<<1, 1>>>(5, operation);
    show("function pointers");
    recursion<<<1, 1>>>(10);
    show("recursion");
    lambdas<<<1, 1>>>(5);
    show("lambdas");
    heap<<<1, 1>>>(5);
    show("new and malloc");
    structs<<<1, 1>>>(7, Record{'a', 2.5, {1, 2, 3}}, 4);
    show("struct parameters and returns");
    switches<<<1, 1>>>(6);
    show("switch");
    wide_integers<<<1, 1>>>(0xfedcba9876543210, -3);
    show_hex("__int128");
    bit_fields<<<1, 1>>>(Fields{6, 14, 99999}, 5);
    show("bit fields");
    managed_total += 100;
    add_to_managed<<<2, 32>>>();
    finish();
    printf("managed variable: %d\n", managed_total);
    standard_library<<<1, 1>>>(16, 3);
    show("standard library");
}

namespace cg = cooperative_groups;

// The first tile leaves early, so the second must not wait for it.
__global__ void wide_tiles(int step) {
    const auto half = cg::tiled_partition<128>(cg::this_thread_block());
    const int value = threadIdx.x * step;
    const int sum = cg::reduce(half, value, cg::plus<int>());
    if (half.meta_group_rank() == 0) return;
    const auto quarter = cg::tiled_partition<64>(half);
    const int before = cg::exclusive_scan(quarter, value);
    const int passed = half.shfl(value, 70);
    const bool some = half.any(value == 255 * step);
    const bool every = quarter.all(value != 130 * step);
    cg::sync(half);
    if (threadIdx.x == 230) {
        keep(sum, before, passed, some, every, half.thread_rank(), quarter.meta_group_rank(),
             quarter.meta_group_size());
    }
}

// Values of very different sizes, so that each order of adding rounds differently.
template <unsigned size>
__global__ void sum_of_floats(float base) {
    const auto tile = cg::tiled_partition<size>(cg::this_thread_block());
    const int whole = static_cast<int>(threadIdx.x * 2654435761U) >> (threadIdx.x * 7 % 13);
    const float sum = cg::reduce(tile, __fdiv_rn(whole, base), cg::plus<float>());
    for (unsigned i = 0; i < 4; ++i) {
        if (threadIdx.x == i * size) keep(bits(sum));
        __syncthreads();
    }
}

void show_cooperation() {
    volatile_last_warp<<<1, 64>>>(1);
    show("volatile last warp");
    show_lock("spin lock among lanes", 1, 32, 1);
    show_lock("spin lock among warps", 1, 128, 32);
    show_lock("spin lock among blocks", 8, 32, 32);
    wait_for_last_block<<<4, 1>>>(42);
    show("waiting for a later block");
    active_lanes<<<1, 40>>>(3);
    show_hex("__activemask");
    wide_tiles<<<1, 256>>>(3);
    show("tiles of several warps");
    sum_of_floats<8><<<1, 32>>>(3);
    sum_of_floats<32><<<1, 128>>>(3);
    sum_of_floats<256><<<1, 1024>>>(3);
    show_hex("a tile's sum of floats");
    show_wait("20 ms on clock64 takes 10 to 200 ms", wait_on_clock64);
    show_wait("20 ms on clock takes 10 to 200 ms", wait_on_clock);
}

int main() {
    show_integers();
    show_reals();
    show_printing();
    show_language();
    show_cooperation();
}
