#include <filesystem>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tools/shared/process.hpp"

namespace {

namespace fs = std::filesystem;

// What clangd logs as it reads a file: its command, and every error.
std::string clangd_on(const std::string& file) {
    const std::string log = run_program({"clangd", "--check=" + file, "--check-lines=1"}).err;
    CHECK_THAT(log, !mentions("cuda/include") && !mentions("__clang_cuda_runtime_wrapper"));
    return log;
}

constexpr const char* no_errors = "All checks completed, 0 errors";

}  // namespace

TEST_CASE("clangd understands an answer with no toolkit and no build") {
    if (warpbook::find_program("clangd").empty()) return skip("clangd is not installed");
    const ScratchFolder scratch;
    const fs::path course = scratch.file("my course");
    fs::create_directories(course / "simulator");
    for (const char* path : {".clangd", "compile_flags.txt", "simulator/include"}) {
        fs::copy(fs::path(WARPBOOK_SOURCE_DIR) / path, course / path, fs::copy_options::recursive);
    }
    const std::string answer = R"(#include <vector>
        __global__ void put(int* out) {
            __shared__ int tile[32];
            tile[threadIdx.x] = min(blockIdx.x, 3U);
            __syncthreads();
            assert(printf("%d", atomicAdd(out, tile[0])) > 0);
        }
        void solve(int* out) {
            delete[] new int[std::vector<int>(printf("host")).size()];
            cudaMalloc(&out, 4);
            put<<<1, 32>>>(out);
        })";
    CHECK_THAT(clangd_on(scratch.write("my course/answers/good.cu", answer)), mentions(no_errors));
    CHECK_THAT(clangd_on(scratch.write("my course/bad.cu", answer + "void f() { put(nullptr); }")),
               mentions("'put' not configured") && mentions("1 errors"));
}

TEST_CASE("clangd understands an example, a rung and its headers") {
    SKIP_UNLESS_LONG();
    if (warpbook::find_program("clangd").empty()) return skip("clangd is not installed");
    for (const std::string file : {"02_heat/heat.cu", "03_histogram/count/kernels/02_shared.cu",
                                   "02_heat/flow/kernels/pin.cuh", "01_raytrace/lit/vec3.hpp"}) {
        CHECK_THAT(clangd_on(WARPBOOK_SOURCE_DIR "/chapters/" + file), mentions(no_errors));
    }
}
