// warpsim-nvcc, with the commands that Makefiles give it.

#include "both_ways.hpp"

namespace {

// Two files of one name share their device code with a third, and the host's code is C++ and C.
class Project {
public:
    explicit Project(std::string setting = "AS_IT_COMES=1") : setting_(std::move(setting)) {
        folder.write("inc/shared.cuh",
                     "extern __constant__ int table[2];\n"
                     "__device__ int twice(int); __device__ int thrice(int);\n");
        folder.write("a/util.cu",
                     "#include \"shared.cuh\"\n__constant__ int table[2] = {1, 10};\n"
                     "__device__ int twice(int x) { return 2 * x; }");
        folder.write("b/util.cu", "__device__ int thrice(int x) { return FACTOR * x; }");
        folder.write("kernel.cu", R"cu(#include "shared.cuh"
            __device__ int (*chosen)(int) = thrice;
            __global__ void k(int* out) { *out = twice(table[0]) + chosen(table[1]) + threadIdx.x; }
            void launch(int* out, int threads) { k<<<1, threads>>>(out); })cu");
        folder.write("main.cpp", R"cu(#include <cuda_runtime.h>
            #include <stdio.h>
            void launch(int*, int);
            extern "C" int from_c();
            int main(int count, char**) {
                int *device, host;
                cudaMalloc(&device, sizeof host);
                launch(device, count);
                cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
                printf("%d %d", host, from_c());
            })cu");
        folder.write("plain.c", "int from_c(void) { int new = 1; return new; }");
        for (const char* name : {"toolkit/cuda_runtime.h", "toolkit/cuda_runtime_api.h"})
            folder.write(name, "#error the real header");
    }

    [[nodiscard]] Finished shell(const std::string& commands) const {
        return run_program({"env", "-C", folder.path(), "-u", "WARPSIM_TRACE", setting_,
                            std::string("NVCC=") + WARPBOOK_BIN_DIR "/warpsim-nvcc", "sh", "-ec",
                            "nvcc() { \"$NVCC\" \"$@\"; }\n" + commands});
    }

    // The library comes before the file that needs it, as it does in NVIDIA's samples.
    void build() const {
        const Finished run = succeeded(shell(R"sh(
            nvcc -I=inc,toolkit -O3 -m64 -g -G --std=c++11 -ccbin g++ --threads 0 --keep \
                -gencode arch=compute_75,code=sm_75 --ptxas-options=-v -Werror all-warnings \
                -Xcompiler "-Wall -Wextra,-fPIC" -dc kernel.cu plain.c
            nvcc --include-path inc -arch sm_75 -rdc=true -c a/util.cu -o a/util.o
            nvcc -DUNUSED,FACTOR=3 --device-c b/util.cu -odir b
            nvcc -lib a/util.o b/util.o -o libcudautil.a
            nvcc -dlink kernel.o libcudautil.a -o link.o
            CPATH=toolkit nvcc -Wall -Werror -pedantic -pthread -isystem toolkit -c -omain.o main.cpp
            nvcc -L. -lcudautil kernel.o link.o main.o plain.o -L/usr/local/cuda/lib64 -lcudart \
                -lcuda -lcurand -lnvToolsExt -lm -Xlinker -rpath,/nowhere -Wl,--as-needed)sh"));
        CHECK((run.out + run.err).empty());
    }

    ScratchFolder folder;

private:
    std::string setting_;
};

}  // namespace

TEST_CASE("files that are compiled one at a time share device code, even out of a library") {
    const Project project(BOTH_WAYS);
    project.build();
    CHECK(succeeded(project.shell("./a.out")).out == "32 1");
    check_ending(project.shell("WARPSIM_TRACE=1 ./a.out"), 0, "is not traced");
    check_ending(
        project.shell("export WARPSIM_TRACE=1; nvcc kernel.o libcudautil.a main.o plain.o"), 2,
        "b/util.cu: error: its object file was compiled without tracing");
    CHECK(project.shell("test -e a.out").status == 1);
}

#if HAS_CLANG
TEST_CASE("WARPSIM_TRACE builds a program that reports, from whichever folder it is run") {
    const Project project("WARPSIM_TRACE=1");
    project.build();
    CHECK(succeeded(project.shell("./a.out")).out == "32 1");
    const Finished racy = project.shell("cd inc; ../a.out with more threads");
    check_ending(racy, 1, "race");
    CHECK_THAT(racy.err, mentions("*out = twice(table[0])"));
    check_ending(project.shell("nvcc kernel.o a/util.o main.o plain.o"), 2,
                 "kernel.cu:2: error: `thrice` is declared");
    check_ending(project.shell("unset WARPSIM_TRACE; nvcc kernel.o libcudautil.a main.o plain.o"),
                 2, "compiled for tracing; compile everything again");
}
#endif

TEST_CASE("warpsim-nvcc builds and runs in one step, and writes rules for make") {
    const Project project;
    project.folder.write("first.h", "#define FIRST 4\n");
    project.folder.write("one.cpp", R"cu(#include "inc/shared.cuh"
        __global__ void k() { printf("%d", FIRST + CUDA_API_PER_THREAD_DEFAULT_STREAM); }
        int main(int count, char**) { k<<<1, 1>>>(); cudaDeviceSynchronize(); return count; })cu");
    const Finished run = project.shell(
        "nvcc -x cu one.cpp -include first.h --default-stream per-thread -o one -run "
        "--run-args a,b");
    CHECK(run.status == 3);
    CHECK(run.out == "5");
    CHECK(project.shell("nvcc -MM -Iinc a/util.cu").out == "util.o: a/util.cu inc/shared.cuh\n");
    succeeded(project.shell("nvcc -c plain.c -include first.h -MMD -MP -o a/plain.o"));
    CHECK_THAT(project.folder.read("a/plain.d"),
               mentions("a/plain.o: plain.c first.h") && mentions("\nfirst.h:"));
    succeeded(project.shell("nvcc -c plain.c -MD -MF rule -MT target"));
    CHECK_THAT(project.folder.read("rule"), mentions("target: plain.c"));
    CHECK_THAT(project.shell("nvcc -E plain.c -Dnew=old").out, mentions("int old = 1"));
    CHECK_THAT(project.shell("nvcc --version").out, mentions("release 13.0"));
}

TEST_CASE("warpsim-nvcc names what it refuses, spares the sources, and leaves no stale object") {
    const Project project;
    const std::string kernel = project.folder.read("kernel.cu");
    project.folder.write("plain.o", "stale");
    const std::pair<const char*, const char*> refusals[] = {
        {"nvcc -ptx kernel.cu", "-ptx cannot work"},
        {"nvcc -Xcompiler -fPIC,-shared kernel.cu", "-shared cannot work"},
        {"nvcc --no-such kernel.cu", "unknown option '--no-such'"},
        {"nvcc kernel.cu -arch", "-arch needs a value"},
        {"nvcc -x fortran kernel.cu", "-x cannot be 'fortran'"},
        {"nvcc -O2", "name a file"},
        {"nvcc -c gone.cu", "cannot read gone.cu"},
        {"nvcc -c plain.o", "nothing to compile"},
        {"nvcc inc/shared.cuh", "is not a .cu"},
        {"nvcc -c kernel.cu main.cpp -o both.o", "name only one"},
        {"nvcc -o kernel.cu main.cpp", "names a source file"},
        {"nvcc -E main.cpp -o kernel.cu", "names a source file"},
        {"nvcc -M main.cpp -MF kernel.cu", "names a source file"},
        {"ln -s kernel.cu main.o; nvcc -c main.cpp", "names a source file"},
        {"export WARPSIM_TRACE=yes; nvcc kernel.cu", "WARPSIM_TRACE is 'yes'"},
        {"nvcc -c plain.c -Dnew=3", "plain.c:1"}};
    for (const auto& [commands, words] : refusals) {
        INFO(commands);
        check_ending(project.shell(commands), 2, words);
    }
    CHECK(project.folder.read("kernel.cu") == kernel);
    CHECK(project.shell("test -e plain.o").status == 1);
}
