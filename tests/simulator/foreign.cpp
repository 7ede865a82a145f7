// Programs written for nvcc and for no particular course: what warpsim takes, and how it refuses.

#include "both_ways.hpp"

TEST_CASE("a C-style program in several files runs with nvcc's own command line") {
    const ScratchFolder folder;
    folder.write("kernels.h", R"cu(
        #include <cuda.h>
        #include "device_launch_parameters.h"
        #ifdef __cplusplus
        extern "C"
        #endif
        void launch(int* out, int n);
        #ifdef __CUDACC__
        __device__ int in_every_file;
        #endif
        )cu");
    const std::string main = folder.write("main.c", R"cu(
        #include <stdio.h>
        #include "kernels.h"
        int main(void) {
            int *device, host;
            struct cudaDeviceProp card;
            cudaGetDeviceProperties(&card, 0);
            cudaMalloc((void**)&device, sizeof host);
            launch(device, 1);
            cudaThreadSynchronize();
            cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
            printf("%d %d", host, card.clockRate > 0);
        })cu");
    const std::string kernel = folder.write("kernel.cu", R"cu(#include "kernels.h"
        #if 0
        #include <cublas_v2.h>
        __host__ __device__ int unused() {
        #ifdef __CUDA_ARCH__
        #endif
        }
        __device__ void ptx() { asm("mov.u32 %0, %laneid;"); }
        #endif
        extern __constant__ int table[2];
        extern __device__ int counter;
        __device__ float lerp(float a, float b, float t) { return a + t * (b - a); }
        void say(char* text) { printf("%s %d ", text, __LINE__); }  // asm("add.u32")
        __global__ void k(int* out) {
        #if __CUDA_ARCH__ >= 700
            asm("mov.u32 %0, 7;" : "=r"(*out));
        #else
            register int half = lerp(0, table[1], B / 2.0F);
            *out = half + counter;
        #endif
        }
        void launch(int* out, int n) {
            int texture[n];
            const uint3 grid = {n, 1, 1};
            say("cublasCreate");
            k<<<grid, sizeof texture / 4>>>(out);
        })cu");
    const std::string data = folder.write(
        "data.cu",
        "#include \"kernels.h\"\n__constant__ int table[2] = {0, 80}; __device__ int counter = 2;");
    const Finished run =
        run_warpsim(BOTH_WAYS, {"run", "-O2", "-arch=sm_75", "-std=c++17", "-rdc=true", main,
                                kernel, data, "-DB=1", "-o", "app", "-lm", "-lcudart"});
    INFO(run.err);
    CHECK(run.err.empty());
    CHECK(run.out == "cublasCreate 13 42 1");
}

TEST_CASE("what warpsim lacks is refused by name, at the user's line, and nothing else is said") {
    const std::pair<const char*, const char*> lines[] = {
        {"#include <mma.h>", "tensor cores"},
        {"#include \"cublas_v2.h\"", "the cuBLAS library"},
        {"#include <thrust/sort.h>", "the Thrust library"},
        {"texture<float, 2> image;", "texture and surface references"},
        {"__nv_bfloat16 small;", "bfloat16"},
        {"cudaGraph_t graph;", "CUDA graphs"},
        {"__device__ void four(int t) { tex2Dgather<float4>(t, 0, 0); }", "gathering"},
        {"struct cudaExtent volume;", "3D copies"},
        {"cudaFuncAttributes wanted = {.requiredClusterWidth = 2};", "thread block clusters"},
        {"void domain(cudaStreamAttrValue v) { v.memSyncDomain = 0; }", "memory synchronisation"},
        {"__device__ int vote() { return any(1); }", "warp operations without a mask"},
        {"void start() { cuInit(0); }", "the driver API"},
        {"__device__ void ptx() { asm volatile(\"trap;\"); }", "inline PTX"},
        {"__global__ void nested() { nested<<<1, 1>>>(); }", "dynamic parallelism"},
        {"__global__ void wide() { cooperative_groups::this_grid().sync(); }", "grid-wide"}};
    std::string source = "#include <cooperative_groups.h>\n";
    for (const auto& [code, name] : lines) {
        source.append(code).append("\n");
    }
    const ScratchFolder folder;
    const Finished run = run_warpsim(
        BOTH_WAYS,
        {"run", folder.write("a.cu", source + "thrust::pair<int, int> knock_on; oops;")});
    CHECK(run.status == 2);
    CHECK_THAT(run.err, !mentions("oops"));
    int number = 1;
    for (const auto& [code, name] : lines) {
        const size_t start = run.err.find("a.cu:" + std::to_string(++number) + ":");
        INFO(code);
        REQUIRE(start != std::string::npos);
        CHECK_THAT(run.err.substr(start, run.err.find('\n', start) - start),
                   mentions(std::string("error: warpsim does not simulate ") + name));
    }
}

TEST_CASE("a misspelling, or a name of the user's own, keeps the compiler's error") {
    const ScratchFolder folder;
    const Finished run = run_warpsim(BOTH_WAYS, {"run", folder.write("a.cu", R"cu(
        struct Own {};
        int main() {
            void* data;
            cudaMaloc(&data, 4);
            cudaCheck(0);
            return texture + any + Own().cluster_rank + Own().thrust;
        })cu")});
    CHECK(run.status == 2);
    CHECK_THAT(run.err, mentions("cudaMalloc") && mentions("cudaCheck"));
    CHECK_THAT(run.err, !mentions("does not simulate"));
}

TEST_CASE("translated, errors stay in the user's file, and include nvcc's limits on memory") {
    const ScratchFolder folder;
    const Finished run = run_warpsim(translated, {"run", folder.write("a.cu", R"cu(
        __constant__ char just_fits[65536];
        __constant__ char one_more;
        __global__ void fits(int*) { __shared__ float a[8192], b[4096]; }
        __global__ void too_much() { __shared__ float a[8192];
                                     __shared__ float b[4097]; }
        __global__ void wrong(long* p) { atomicAdd(p, 1);
                                         __shfl_sync(1, dim3(), 0); }
        int main() { fits<<<1, 1>>>(1.5); })cu")});
    CHECK(run.status == 2);
    for (const char* words :
         {"a.cu:3:", "64 KB of constant memory", "a.cu:6:", "48 KB of static shared memory",
          "a.cu:7:", "a.cu:8:", "a.cu:9:", "arguments do not fit the kernel"}) {
        CHECK_THAT(run.err, mentions(words));
    }
    for (const char* words : {"a.cu:2:", "a.cu:4:", "a.cu:5:", "include/warpsim", "warpsim::"}) {
        CHECK_THAT(run.err, !mentions(words));
    }
}
