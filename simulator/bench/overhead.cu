// What the simulator costs: kernels beside the same plain loops, then waiting, then launching,
// and last, in tracing.cpp, a trace.
// Times are CPU time, the least of several runs, so run it with WARPSIM_THREADS=1.

#include <algorithm>
#include <cstdio>
#include <ctime>

namespace {

constexpr int side = 1024;
constexpr int cells = side * side;
constexpr int sphere_count = 20;

__constant__ float4 spheres[sphere_count];

// Each of these is one thread's work, shared by the kernel and by the plain loop.
struct Saxpy {
    __host__ __device__ static void at(const float* in, float* out, int x, int y, int n) {
        out[y * n + x] = 0.5F * out[y * n + x] + in[y * n + x];
    }
};

struct InvertBytes {
    __host__ __device__ static void at(const float* in, float* out, int x, int y, int n) {
        reinterpret_cast<unsigned char*>(out)[y * n + x] =
            255 - reinterpret_cast<const unsigned char*>(in)[y * n + x];
    }
};

struct Heat {
    __host__ __device__ static void at(const float* in, float* out, int x, int y, int n) {
        const float centre = in[y * n + x];
        const float around = in[max(y - 1, 0) * n + x] + in[min(y + 1, n - 1) * n + x] +
                             in[y * n + max(x - 1, 0)] + in[y * n + min(x + 1, n - 1)];
        out[y * n + x] = centre + 0.25F * (around - 4 * centre);
    }
};

struct RayCast {
    __host__ __device__ static void at(const float* /*in*/, float* out, int x, int y, int n) {
        float nearest = -1e9F;
        for (const float4& sphere : spheres) {
            const float dx = x - sphere.x;
            const float dy = y - sphere.y;
            const float inside = sphere.w * sphere.w - dx * dx - dy * dy;
            if (inside > 0 && sphere.z + sqrtf(inside) > nearest) {
                nearest = sphere.z + sqrtf(inside);
            }
        }
        out[y * n + x] = nearest;
    }
};

template <class Work>
__global__ void per_cell(const float* in, float* out, int n) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < n && y < n) {
        Work::at(in, out, x, y, n);
    }
}

template <class Work>
__noinline__ void plain_loop(const float* in, float* out, int n) {
    for (int y = 0; y < n; ++y) {
        for (int x = 0; x < n; ++x) {
            Work::at(in, out, x, y, n);
        }
    }
}

__global__ void barriers(float* out, int count) {
    for (int i = 0; i < count; ++i) {
        __syncthreads();
    }
    out[threadIdx.x] = 1;
}

__global__ void shuffles(float* out, int count) {
    float value = threadIdx.x;
    for (int i = 0; i < count; ++i) {
        value = __shfl_down_sync(0xffffffff, value, 1) + __shfl_up_sync(0xffffffff, value, 1) / 8;
    }
    out[threadIdx.x] = value;
}

template <class Run>
double nanoseconds(Run run) {
    double least = 1e18;
    for (int i = 0; i < 25; ++i) {
        timespec start{}, end{};
        clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &start);
        run();
        clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &end);
        least = std::min(least, (end.tv_sec - start.tv_sec) * 1e9 + (end.tv_nsec - start.tv_nsec));
    }
    return least;
}

template <class Work>
void compare(const char* name, const float* in, float* out) {
    const volatile int unknown_side = side;  // Neither loop may be compiled for one size.
    const int n = unknown_side;
    const double plain = nanoseconds([&] { plain_loop<Work>(in, out, n); });
    std::printf("%-9s plain %6.2f ms", name, plain / 1e6);
    for (const dim3 block : {dim3(16, 16), dim3(256, 1)}) {
        const dim3 grid(side / block.x, side / block.y);
        const double kernel = nanoseconds([&] { per_cell<Work><<<grid, block>>>(in, out, n); });
        std::printf("   %ux%u blocks %6.2f ms (%.2f times)", block.x, block.y, kernel / 1e6,
                    kernel / plain);
    }
    std::printf("\n");
}

}  // namespace

void time_tracing();

int main() {
    float *in = nullptr, *out = nullptr;
    cudaMallocManaged(&in, cells * sizeof(float));
    cudaMallocManaged(&out, cells * sizeof(float));
    std::fill_n(in, cells, 1.0F);
    std::fill_n(out, cells, 1.0F);
    float4 scene[sphere_count];
    for (int i = 0; i < sphere_count; ++i) {
        scene[i] = make_float4(i * 373 % side, i * 631 % side, i, 20 + 5 * i);
    }
    cudaMemcpyToSymbol(spheres, scene, sizeof scene);

    compare<RayCast>("ray cast", in, out);
    compare<Heat>("heat", in, out);
    compare<Saxpy>("saxpy", in, out);
    compare<InvertBytes>("bytes", in, out);

    std::printf("one barrier    %.1f ns a thread\n",
                nanoseconds([&] { barriers<<<400, 256>>>(out, 1); }) / 102400);
    std::printf("each further   %.1f ns a thread\n",
                nanoseconds([&] { barriers<<<4, 256>>>(out, 100); }) / 102400);
    std::printf("shuffle        %.1f ns a thread\n",
                nanoseconds([&] { shuffles<<<4, 256>>>(out, 50); }) / 102400);
    const double launches = nanoseconds([&] {
        for (int i = 0; i < 1000; ++i) {
            per_cell<Saxpy><<<4, 32>>>(in, out, side);
        }
    });
    std::printf("small launch   %.0f ns\n", launches / 1000);
#ifdef WARPSIM_TOOL
    time_tracing();
#endif
    return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
