// The warpsim program as a student meets it, and the failures that only a simulator can explain.

#include "both_ways.hpp"

namespace {

constexpr const char* warpsim = WARPBOOK_BIN_DIR "/warpsim";

Finished run_source(const std::string& source, const std::string& way = "AS_IT_COMES=1") {
    const ScratchFolder folder;
    return run_warpsim(way, {"run", folder.write("a.cu", source)});
}

}  // namespace

TEST_CASE("the recorded programs print what the H100 printed") {
    const std::string folder = WARPBOOK_SOURCE_DIR "/tests/simulator/hardware/";
    for (const auto& [program, output] :
         {std::pair{"patterns.cu", "h100.out"}, std::pair{"textures.cu", "h100-textures.out"}}) {
        const Finished run = succeeded(run_program({warpsim, "run", folder + program}));
        CHECK(run.out == read_whole_file(folder + output));
    }
}

TEST_CASE("run takes several files, headers, definitions and arguments") {
    const ScratchFolder folder;
    folder.write("my include/lib/outer.h",
                 "#pragma once\n#include \"inner.cuh\"\n#include \"plain.h\"\n");
    folder.write("my include/lib/plain.h",
                 "#pragma once\nextern \"C\" int from_c();\nint from_other();\n");
    folder.write("my include/lib/inner.cuh",
                 "\xef\xbb\xbf#pragma once\r\n#include \"outer.h\"\r\n"
                 "__global__ void say() { extern __shared__ int s[]; s[0] = N; printf(\"%d %d \", "
                 "s[0], __LINE__); }\r\n"
                 "#define SAY() \\\r\n say<<<1, 1, \\\r\n 4>>>()\r\n");
    const std::string main = folder.write("a \"b\".cu", R"cu(#include "lib/outer.h"
        #include "lib/inner.cuh"
        __constant__ int shared_name;
        int main(int, char** argv) {
            SAY(); cudaDeviceSynchronize();
            printf("%s %d %d %d", argv[1], from_c(), from_other(), __LINE__);
            return 7;
        })cu");
    const std::string other =
        folder.write("other.cu",
                     "__constant__ int shared_name = 2; int from_other() { int n; "
                     "cudaMemcpyFromSymbol(&n, shared_name, sizeof n); return n; }");
    const std::string c = folder.write("c.c", "int from_c(void) { int new = 1; return new; }");
    const Finished run = run_warpsim(
        BOTH_WAYS, {"run", main, other, c, "-I", folder.file("my include"), "-DN=5", "--", "$x y"});
    CHECK(run.err.empty());
    CHECK(run.out == "5 3 $x y 1 2 6");
    CHECK(run.status == 7);
}

TEST_CASE("launches are found in all their forms, and nothing else is") {
    const Finished run = run_source(R"cu(
        #include <memory>
        using namespace std;
        namespace ns { template <class T> __global__ void k(T x) { printf("%d", int(x)); } }
        __global__ void both(int) { printf("i"); }
        __global__ void both(float) { printf("f"); }
        __global__ void k_1() { printf("p"); }
        extern __shared__ __align__(16) char pool[];
        __device__ __noinline__ int one() { return min(1, 2); }
        __global__ void aligned() {
            static __shared__ alignas(64) char a[3];
            _Pragma("unroll") for (int i = 0; i < one(); ++i) printf("%d", int(size_t(a) % 64 + size_t(pool) % 16));
        }
        #define PASTE(n) k_##n<<<1, 1>>>()
        #define BARE (k_1)<<<1, 1>>>()
        template <class... A> void forward(A... a) { ns::k<<<1, 1>>>(a...); }
        int main() {
            // it's not<<<a, launch>>>()
            printf("k<<<1, 1>>>()" R"x(")<<<)x");
            if (1'0 > 1) ::ns::k<long> /* here */ <<<1,
                1>>>(4);
            else both<<<1, 1>>>(0);
            both << <1, 1 >> > (1.0f);
            void (*table[])() = {k_1};
            if (table[0]) table[0]<<<1, 1>>>();
            PASTE(1); BARE; forward(5);
            aligned<<<1, 1, 16 * is_same_v<int, int>>>>(); cudaDeviceSynchronize();
            printf(" %d", __LINE__);
        })cu",
                                    BOTH_WAYS);
    CHECK(run.err.empty());
    CHECK(run.out == "k<<<1, 1>>>()\")<<<4fppp50 28");
}

TEST_CASE("bad usage and compile errors give status 2 and name the cause") {
    const auto refused = [](const Finished& run, const std::string& words) {
        CHECK(run.status == 2);
        CHECK_THAT(run.err, mentions(words));
    };
    refused(run_program({warpsim}), "name a source file");
    refused(run_program({warpsim, "walk", "a.cu"}), "unknown command 'walk'");
    refused(run_program({warpsim, "run", "a.cu", "-I"}), "-I needs a value");
    refused(run_program({warpsim, "run", "no-such.cu"}), "cannot read no-such.cu");
    refused(run_source("\nextern __shared__ int scalar;"), "a.cu:2:");
    refused(run_source("__global__ void k(int) {}\nint main() {\nk<<<1,\n1>>>(1);\noops; }"),
            "a.cu:5:");
}

TEST_CASE("a launch that could never finish fails, names its lines, and spoils the device") {
    const Finished run = run_source(R"cu(
        __global__ void two_barriers() { if (threadIdx.x < 40) __syncthreads();
                                         else __syncthreads(); }
        __global__ void absent_lanes() { if (threadIdx.x < 5) __shfl_sync(~0u, 1, 0);
                                         __syncthreads(); }
        __global__ void two_operations() { if (threadIdx.x % 2) __syncwarp();
                                           else __any_sync(~0u, 1); }
        __global__ void not_in_mask() { __syncwarp(1); }
        __global__ void asserts() { __syncthreads(); assert(threadIdx.x != 3); }
        __global__ void fine() { __syncthreads(); __syncwarp(); }
        #include <initializer_list>
        int main() {
            for (auto kernel : {two_barriers, absent_lanes, two_operations, not_in_mask, asserts, fine}) {
                kernel<<<50, 64>>>();
                cudaGetLastError();
                void* memory;
                printf("%d ", cudaMalloc(&memory, 1));
                cudaDeviceReset();
            }
        })cu",
                                    BOTH_WAYS);
    CHECK(run.out == "719 719 719 719 710 0 ");
    for (const char* words :
         {"a.cu:3: warpsim: divergent barrier", "a.cu:2;",
          "a.cu:4: warpsim: this warp operation can never finish",
          "names lane 5, which waits at the barrier", "a.cu:7: warpsim: this warp",
          "a.cu:8: warpsim: a lane", "a.cu:9: warpsim: Assertion `threadIdx.x != 3`"}) {
        CHECK_THAT(run.err, mentions(words));
    }
}

TEST_CASE("a crash in a kernel is explained, and keeps the output so far") {
    // The compiler cannot see that the first pointer is null, and can see that the second is.
    const std::string pointer = GENERATE(as<std::string>(), "p", "(int*)nullptr");
    const Finished run = run_source("#define POINTER " + pointer + R"cu(
        __global__ void wild(int* volatile p) { if (blockIdx.x == 77) *POINTER = 1; }
        int main() { printf("before"); wild<<<100, 32>>>(nullptr); })cu");
    CHECK(run.status == 1);
    CHECK(run.out == "before");
    CHECK_THAT(
        run.err,
        mentions("a.cu:3: warpsim: kernel wild, launched here, crashed in block (77, 0, 0)"));
}

TEST_CASE("a static object may launch a kernel as the program ends") {
    const Finished run = run_source(R"cu(
        __global__ void say(int number) { printf("%d", number); }
        struct Last { ~Last() { say<<<1, 1>>>(2); cudaDeviceSynchronize(); } } last;
        int main() { say<<<1, 1>>>(1); })cu");
    CHECK(succeeded(run).out == "12");
}

TEST_CASE("fresh memory is poisoned, and the settings are obeyed") {
    const ScratchFolder folder;
    // The blocks wait for each other, so each must have an OS thread.
    const std::string file = folder.write("a.cu", R"cu(
        __global__ void meet(int* count) { atomicAdd(count, 1); while (atomicAdd(count, 0) < 3) __nanosleep(1000); }
        int main() {
            int *small, *large, last, count;
            cudaMalloc(&small, 4);
            cudaMalloc(&large, 1 << 30);
            cudaMemcpy(&last, large + (1 << 28) - 1, 4, cudaMemcpyDeviceToHost);
            cudaMemset(small, 0, 4);
            meet<<<3, 1>>>(small);
            cudaMemcpy(&count, small, 4, cudaMemcpyDeviceToHost);
            size_t free, total;
            cudaMemGetInfo(&free, &total);
            printf("%x %d %zu %d", last, count, free >> 20, cudaMalloc(&large, 1 << 30));
        })cu");
    const Finished run =
        run_program({"env", "WARPSIM_THREADS=3", "WARPSIM_MEMORY_MB=1500", warpsim, "run", file});
    CHECK(run.out == "cdcdcdcd 3 475 2");
}

TEST_CASE("the optimised thread loop keeps local arrays apart, and counts past 2^31") {
    const ScratchFolder folder;
    const std::string file = folder.write("a.cu", R"cu(
        __global__ void local(float* out, int a, int b) {
            const int i = blockIdx.x * blockDim.x + threadIdx.x;
            float own[4] = {};
            own[a] = i;
            out[i] = own[b];
        }
        __global__ void far(float* out) {
            if (blockIdx.x == 2147483) atomicAdd(out, threadIdx.x);
        }
        int main(int one, char**) {
            float* out;
            cudaMallocManaged(&out, 256 * sizeof(float));
            local<<<2, 128>>>(out, one, one);
            far<<<2147484, 1000>>>(out);
            printf("%g %g %g", out[0], out[77], out[255]);
        })cu");
    CHECK(run_warpsim(BOTH_WAYS, {"run", file}).out == "499500 77 255");
}

TEST_CASE("translate lists every header that it read, for the build system") {
    const ScratchFolder folder;
    folder.write("deep er.h", "int x;");
    folder.write("top.h", "#include \"deep er.h\"\n#include <cstdio>");
    succeeded(run_program({warpsim, "translate", folder.write("a.cu", "#include \"top.h\""), "-o",
                           folder.file("a.cpp"), "--depfile", folder.file("a.d")}));
    CHECK_THAT(read_whole_file(folder.file("a.d")), mentions("/deep\\ er.h"));
}

TEST_CASE("no program, report or translation replaces a source or an input") {
    const ScratchFolder folder;
    const std::vector<std::pair<std::string, std::string>> files = {
        {"main.cu", "#include \"table.dat\"\n#include <deep.txt>\nint main() {}\n"},
        {"util.cu", "// util\n"},
        {"own.cpp", "// own\n"},
        {"table.dat", "// table\n"},
        {"inc/deep.txt", "// deep\n"},
        {"data.json", "[1]\n"},
        {"program.tmp", "mine"}};
    for (const auto& [name, text] : files) folder.write(name, text);
    const auto run = [&](const std::string& words) {
        return run_program(
            {"env", "-C", folder.path(), "sh", "-c", "\"$0\" " + words + " -I inc", warpsim});
    };
    succeeded(run_program({"ln", "-s", "util.cu", folder.file("soft")}));
    succeeded(run_program({"ln", folder.file("main.cu"), folder.file("hard")}));
    for (const char* words :
         {"run --keep util.cu main.cu", "run --keep main.cu", "run --keep -O2 main.cu",
          "run --keep soft main.cu", "run --keep hard main.cu", "run --keep table.dat main.cu",
          "trace --html util.cu main.cu", "trace main.cu --json table.dat",
          "trace main.cu --json inc/deep.txt", "trace main.cu --json data.json -- data.json",
          "trace main.cu --json data.json < data.json", "trace main.cu --json a --html ./a",
          "translate main.cu -o own.cpp", "translate main.cu -o table.dat",
          "translate main.cu -o new.cpp --depfile util.cu"}) {
        INFO(words);
        const Finished refused = run(words);
        CHECK(refused.status == 2);
        CHECK_THAT(refused.err, mentions("overwrite") || mentions("a source file") ||
                                    mentions("cannot both") || mentions("cannot trace"));
    }
    for (const char* words : {"translate main.cu -o new.cpp", "translate main.cu -o new.cpp",
                              "run --keep program main.cu"}) {
        succeeded(run(words));
    }
    for (const auto& [name, text] : files) CHECK(read_whole_file(folder.file(name)) == text);
}
