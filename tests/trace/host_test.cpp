// The host's mistakes, under trace and under run.

#include "traced.hpp"

TEST_CASE("each of the host's mistakes is found at its line, with its cause") {
    NEED_TRACE()
    const std::string file = tests + "trace/programs/host_faults.cu";
    const Words lines = split_list(read_whole_file(file), '\n');
    const Traced traced = trace(file);
    INFO(traced.err);
    Verdicts expected;
    for (size_t i = 0; i < lines.size(); ++i) {
        if (!lines[i].starts_with("    // ")) continue;
        const size_t colon = lines[i].find(": ");
        expected.insert(std::to_string(i + 2) + lines[i].substr(6, colon - 6));
        for (const Json& finding : traced.json["findings"].items()) {
            if (finding["line"].number() != i + 2) continue;
            CHECK_THAT(finding["message"].text(), mentions(lines[i].substr(colon + 2)));
            CHECK_FALSE(finding["fix"].text().empty());
        }
    }
    CHECK(expected.size() > 35);
    CHECK(verdicts(traced) == expected);
}

TEST_CASE("a host that waits as it must, and looks at its failures, gets no finding") {
    NEED_TRACE()
    const Traced traced = trace(tests + "trace/programs/host_innocent.cu");
    INFO(traced.err);
    CHECK(verdicts(traced).empty());
    CHECK(traced.out == "2222222222");
    CHECK_THAT(traced.err, mentions("a block has 2000 threads"));
}

TEST_CASE("mistakes in a .cpp file are placed too, and per-thread default streams join nothing") {
    NEED_TRACE()
    const ScratchFolder folder;
    const std::string main = folder.write("main.cpp", R"cu(#include <cuda_runtime.h>
        void fill(int* value, cudaStream_t stream);
        int main() {
            int *value, copy;
            cudaStream_t stream;
            cudaStreamCreate(&stream);
            cudaMalloc(&value, 4);
            fill(value, stream);
            cudaMemcpy(&copy, value, 4, cudaMemcpyDeviceToHost);
            cudaFree(&copy);
            return *value;
        })cu");
    const std::string kernel = folder.write("fill.cu", R"cu(
        __global__ void set(int* value) { *value = 0; }
        void fill(int* value, cudaStream_t stream) { set<<<1, 1, 0, stream>>>(value); })cu");
    CHECK(verdicts(trace(kernel, {main, "--default-stream", "per-thread"})) ==
          Verdicts{"9 race", "10 failed-call", "11 host-access"});
}

TEST_CASE("run stops at a pointer on the wrong side, and names a failure that nothing read") {
    NEED_TRACE()
    const ScratchFolder folder;
    const std::string program = folder.file("program");
    succeeded(
        run_program({warpsim, "run", tests + "trace/programs/wrong_side.cu", "--keep", program}));
    for (const char* mistake : {"argument", "variable", "member", "shallow-copy", "virtual"}) {
        const Finished run = run_program({program, mistake});
        INFO(mistake);
        CHECK(run.out == "cudaErrorIllegalAddress 0 0");
        CHECK_THAT(run.err, mentions("wrong_side.cu:") && !mentions("never looked"));
    }
    check_ending(run_program({program, "overrun"}), 1, "kernel overrun, launched here, crashed");
    check_ending(run_program({program, "host"}), 139, "the host's code uses device memory");
    check_ending(run_program({program, "assert"}), 134, "never looked: a block has 2000 threads");
    CHECK(succeeded(run_program({program, "arrays"})).out == "cudaSuccess 0 0");
    // The rehearsal of this kernel must leave no trace.
    const Finished right = run_program({program, "none"});
    CHECK(right.out + right.err == "cudaSuccess 1 0");
}
