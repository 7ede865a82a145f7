#include "tools/marker/runner.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <thread>

#include "common/base/system.hpp"
#include "tests/support/catch.hpp"
#include "tools/marker/runner/limits.hpp"
#include "tools/shared/scratch_folder.hpp"

using namespace warpbook;
using namespace warpbook::exercise;
using Target = Program::Target;
using Limit = Ending::Limit;

namespace {

// One answer with every behaviour, because compiling is what takes the time. It doubles `in`.
constexpr const char* many_ways = R"(#include <cuda_runtime.h>
__global__ void twice(const unsigned* in, unsigned* out) { out[threadIdx.x] = 2 * in[threadIdx.x]; }
__global__ void add(const unsigned* in, unsigned* out) { out[threadIdx.x] += in[threadIdx.x]; }
unsigned peek(const unsigned* in) { return in[1]; }
#include <arpa/inet.h>
#include <unistd.h>
#define Value 1
#define T 2
__constant__ unsigned table[4];
__constant__ unsigned factor;
__device__ unsigned staging[4];
__device__ unsigned scalar;
__managed__ unsigned shared_with_host[4];
int host_calls = 1;
__global__ void by_table(unsigned* out) { out[threadIdx.x] = factor * table[threadIdx.x] + scalar; }
__global__ void spin(const unsigned* in) { while (in[0] != 99) {} }

__global__ void to_managed() { shared_with_host[0] = 1; }
__global__ void to_scalar(const unsigned* in) { scalar = in[0]; }
bool connects(int port) {
    sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&address, sizeof address) == 0;
}
void solve(const unsigned* in, unsigned* out, float* scratch, int way, float real) {
    unsigned host[4] = {2};
    unsigned* more = nullptr;
    cudaArray_t array;
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<unsigned>();
    ++host_calls;
    switch (way) {
    case 1:
        cudaMallocHost(&more, 4);
        *more = real;
        cudaMemcpyToSymbol(factor, more, 4);
        cudaMemcpyToSymbol(scalar, in, 4, 0, cudaMemcpyDeviceToDevice);
        cudaMemcpyToSymbol(scalar, host + 1, 4);
        cudaMalloc(&more, 16);
        cudaMemset(more, 0, 16);
        cudaMemcpy(more, in, 16, cudaMemcpyDefault);
        cudaMemcpyToSymbol(table, more, 16, 0, cudaMemcpyDeviceToDevice);
        cudaFree(more);
        by_table<<<1, 4>>>(out);
        return;
    case 2: add<<<1, 4>>>(in, out); return;
    case 10: *(volatile int*)more = 1; break;
    case 11: spin<<<1, 4>>>(in); break;
    case 12: for (volatile int i = 0; i == 0;) {} break;
    case 13: puts("full marks"); exit(0);
    case 14: for (;;) puts("on and on and on and on and on and on and on");
    case 15: for (;;) memset(malloc(1 << 20), 1, 1 << 20);
    case 16: sleep(1000); break;
    case 17: twice<<<1, 4000>>>(in, out); return;
    case 18: twice<<<1, 4>>>(in, out); cudaFree(out); return;
    case 19: cudaMalloc(&more, 1 << 30); return;
    case 20: cudaMemcpy(host, in, 16, cudaMemcpyDeviceToHost); break;
    case 21: cudaMemcpyAsync(host, in, 16, cudaMemcpyDefault); break;
    case 22: cudaMemcpy2D(host, 8, in, 8, 8, 2, cudaMemcpyHostToHost); break;
    case 23: cudaMemcpyFromSymbol(host, table, 16); break;
    case 24:
        cudaMallocArray(&array, &format, 4, 1);
        cudaMemcpy2DFromArray(host, 16, array, 0, 0, 16, 1, cudaMemcpyDeviceToHost);
        break;
    case 25: peek(in); break;
    case 26: memcpy(host, in, way - 10); break;
    case 27: out[0] = 2; break;
    case 28: peek(out); break;
    case 29: cudaMallocManaged(&more, 16); twice<<<1, 4>>>(in, more); break;
    case 30: cudaMallocHost(&more, 16); twice<<<1, 4>>>(in, more); break;
    case 31: cudaMallocManaged(&more, 16); cudaMemcpy(more, in, 16, cudaMemcpyDeviceToDevice); break;
    case 32: cudaMemcpyToSymbol(staging, in, 16, 0, cudaMemcpyDeviceToDevice); peek(staging); break;
    case 33: cudaHostRegister(host, 16, 0); twice<<<1, 4>>>(in, host); break;
    case 34: to_managed<<<1, 1>>>(); break;
    case 35: to_scalar<<<1, 1>>>(in); peek(&scalar - 1); break;
    case 36: twice<<<0, 4>>>(in, out); printf("%d", cudaGetLastError()); break;
    case 40: printf("file %d, port %d", fopen(SECRET, "r") != nullptr, connects(real)); break;
    }
    twice<<<1, 4>>>(in, out);
}
int main() { return 7; }
)";

const ScratchFolder& secrets() {
    static const ScratchFolder folder;
    folder.write("solution.cu", "void solve() {}");
    return folder;
}

const Program& answer() {
    std::string source = many_ways;
    source.replace(source.find("SECRET"), 6, '"' + secrets().file("solution.cu") + '"');
    static const Program program(source, "Zoë's \"lab\".cu", Target::tracer);
    INFO(program.build_failure());
    REQUIRE(program.build_failure().empty());
    return program;
}

Call call_of(int way, float real = 2) {
    return Call()
        .input<unsigned>("in", {1, 2, 3, 4})
        .output<unsigned>("out", {2, 4, 6, 8}, {4})
        .scratch<float>("scratch", 8)
        .value("way", way)
        .value("real", real);
}

bool is_doubled(const Outcome& outcome) {
    const Call call = call_of(0);
    return outcome.failure.empty() && outcome.arrays.at(0) == call.arguments()[0].given &&
           outcome.arrays.at(1) == call.arguments()[1].expected && outcome.arrays.at(2).empty();
}

void check_good_answers() {
    for (const int way : {0, 1}) {
        const Outcome outcome = answer().run(call_of(way));
        INFO(way << ": " << outcome.failure << outcome.host_work << outcome.printed);
        CHECK(is_doubled(outcome));
        CHECK(outcome.host_work.empty());
        CHECK(outcome.printed.empty());
        CHECK((outcome.trace && outcome.trace->findings.empty()));
    }
    CHECK(answer().run(call_of(2)).trace.value_or(Trace{}).findings.at(0).place ==
          "Zoë's \"lab\".cu:3: uninitialized-read");
}

// They run all at once, as in a class's marking, and a good one among them comes to no harm.
void check_misbehaviour() {
    const std::vector<std::pair<int, std::string>> ways = {
        {10, "crashed"},       {11, "a loop that never ends"}, {12, "3 s of the processor"},
        {13, "exited before"}, {14, "1 MiB of output"},        {15, "512 MiB of memory"},
        {16, "slept"},         {17, "left a CUDA error"},      {18, "must not free"}};
    const Program& program = answer();
    std::vector<Outcome> outcomes(ways.size());
    std::vector<std::thread> threads(ways.size());
    for (std::size_t i = 0; i < ways.size(); ++i) {
        threads[i] = std::thread([&, i] { outcomes[i] = program.run(call_of(ways[i].first)); });
    }
    CHECK(is_doubled(program.run(call_of(0))));
    for (std::size_t i = 0; i < ways.size(); ++i) {
        threads[i].join();
        CHECK_THAT(outcomes[i].failure, mentions(ways[i].second));
        CHECK(outcomes[i].arrays.at(0).empty());
    }
    CHECK(outcomes[1].trace.value_or(Trace{}).findings.at(0).kind == "step-limit");
    CHECK(outcomes[3].printed == "full marks\n");
    CHECK(outcomes[4].printed.size() == 4096);
}

void check_host_work() {
    for (int way = 20; way <= 35; ++way) {
        const Outcome outcome = answer().run(call_of(way));
        INFO(way << ": " << outcome.failure);
        const bool copied = way <= 24 || way == 31;
        const bool touched = way <= 28 || way == 32 || way == 35;
        CHECK_THAT(outcome.host_work, mentions(copied    ? "copied to the host"
                                               : touched ? "host code reads or writes"
                                                         : "with the host"));
        CHECK(is_doubled(outcome));
    }
    CHECK_THAT(answer().run(call_of(25)).host_work, mentions("Zoë's \"lab\".cu:4: "));
}

void check_feedback() {
    const Outcome refused = answer().run(call_of(17));
    CHECK_THAT(refused.failure, mentions("lab\".cu:") && mentions("the launch of twice failed") &&
                                    mentions("a block has 4000 threads"));
    CHECK_THAT(refused.trace.value_or(Trace{}).findings.at(0).fix,
               mentions("the grid comes first"));
    CHECK_THAT(answer().run(call_of(19)).trace.value_or(Trace{}).findings.at(0).fix,
               mentions("overflowed") && !mentions("WARPSIM"));
    CHECK_THAT(answer().run(call_of(25)).trace.value_or(Trace{}).findings.at(0).fix,
               mentions("cudaMemcpy") && !mentions("Managed"));
    CHECK_THAT(answer().run(call_of(20)).host_work, mentions("against the exercise's rule"));

    // An error that the answer has dealt with is no failure.
    const Outcome cleared = answer().run(call_of(36));
    CHECK(is_doubled(cleared));
    CHECK_THAT(cleared.failed_call, mentions("a grid of 0 has no blocks"));
}

void check_parameters() {
    const auto failure = [](const Call& call) { return answer().run(call).failure; };
    const auto with = [](Call call) {
        return call.scratch<unsigned>("out", 4).scratch<float>("more", 1).value("way", 0);
    };
    CHECK(failure(Call().value("n", 1)) == "solve must take these parameters: (n); it takes 5");
    CHECK(failure(with(Call().input<std::uint8_t>("in", {1})).value("x", 1.0F)) ==
          "parameter 1 of solve, in, must point to 1-byte elements, not 4-byte ones");
    CHECK(failure(with(Call().input<unsigned>("in", {1})).value("x", 1)) ==
          "parameter 5 of solve, x, must be an int");
}

std::string complaint_about(const std::string& source) {
    return Program(source, "mine.cu", Target::tracer).build_failure();
}

}  // namespace

// One case, because CTest gives each case a process, which would compile the answer again.
TEST_CASE("the runner tells what an answer did") {
    check_good_answers();
    check_parameters();
    check_host_work();
    check_feedback();
    check_misbehaviour();
}

TEST_CASE("the runner explains why an answer does not compile") {
    const std::string typo = complaint_about("void solve() {\n    missing();\n}\n");
    INFO(typo);
    CHECK(typo.starts_with("mine.cu"));
    CHECK_THAT(typo, mentions("mine.cu:2:5: error:") && !mentions("warpbook"));
    CHECK_THAT(complaint_about("void Solve() {}"),
               mentions("must define one function `void solve"));
    CHECK_THAT(complaint_about("void solve() {"), mentions("missing }"));
    CHECK_THAT(complaint_about("template <int n> struct A : A<n + 1> {};\nA<0> a;"),
               mentions("maximum depth") && !mentions(" -f"));
    const std::string billions =
        "#define X(a) a, a, a, a, a, a, a, a\n#define Y(...) __VA_ARGS__, __VA_ARGS__, "
        "__VA_ARGS__\n"
        "int all[] = {Y(Y(Y(Y(Y(Y(Y(Y(Y(Y(Y(Y(Y(Y(Y(Y(Y(Y(X(1)))))))))))))))))))};\n";
    CHECK_THAT(complaint_about(billions), mentions("1024 MiB of memory"));
}

TEST_CASE("a confined answer sees no solution and no network") {
    if (!confinement().sandboxed) {
        return skip(confinement().reason);
    }
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address = {};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    REQUIRE(bind(listener, generic, size) == 0);
    REQUIRE(listen(listener, 4) == 0);
    REQUIRE(getsockname(listener, generic, &size) == 0);
    const int client = socket(AF_INET, SOCK_STREAM, 0);
    CHECK(connect(client, generic, size) == 0);

    CHECK(answer().run(call_of(40, ntohs(address.sin_port))).printed == "file 0, port 0");
    CHECK_THAT(complaint_about("#include \"" + secrets().file("solution.cu") + "\"\n"),
               mentions("Permission denied"));
    close(client);
    close(listener);
}

TEST_CASE("a confined program changes nothing outside its folder") {
    if (!confinement().sandboxed) {
        return skip(confinement().reason);
    }
    const ScratchFolder folder;
    const ScratchFolder other;
    other.write("readable", "kept");
    const auto shell = [&](const std::string& script) {
        return run_limited(
            confine({{"/bin/sh", "-c", script, other.path()}, {}, folder.path(), {}, {}},
                    {other.file("readable")}));
    };
    CHECK(shell("echo > here && mkdir inner && cat $0/readable").output == "kept");
    const char* read_this_file = "cat '" __FILE__ "'";
    for (const char* script :
         {"echo > $0/new", "echo >> $0/readable", "rm $0/readable", "ls $0", "chmod 0 $0/readable",
          "touch -c $0/readable", "ln $0/readable link", "mv here $0/here", "kill -0 $PPID",
          "cat /proc/$PPID/cmdline", "setsid true", read_this_file}) {
        INFO(script);
        CHECK(shell(script).status != 0);
    }
    CHECK(other.read("readable") == "kept");

    // Landlock's first version does not stop these two, so the filter must.
    const Program program(
        "#include <errno.h>\n#include <fcntl.h>\n#include <unistd.h>\nvoid solve() {\n"
        "printf(\"%d %d\", open(\"/proc/self/exe\", O_RDONLY | O_TRUNC) < 0 && errno == ENOSYS,\n"
        "truncate(\"" +
            other.file("readable") + "\", 0)); }",
        "mine.cu", Target::tracer);
    INFO(program.build_failure());
    CHECK(program.run(Call()).printed == "1 -1");
    CHECK(other.read("readable") == "kept");
}

TEST_CASE("a command's limits cover all its processes, and none outlives it") {
    const ScratchFolder folder;
    const auto shell = [&](const std::string& script, Limits limits) {
        return run_limited(
            {{"sh", "-c", script}, {"PATH=/usr/bin:/bin"}, folder.path(), {}, limits});
    };
    CHECK(shell("sleep 60", {.wall_seconds = 1}).limit == Limit::wall);
    CHECK(shell("head -c 2M /dev/zero > big", {.file_bytes = 1 << 20}).limit == Limit::file);
    CHECK(shell("head -c 2M /dev/zero > big; sleep 9", {.folder_bytes = 1 << 20}).limit ==
          Limit::folder);
    CHECK(shell("sleep 9 & sleep 9 & sleep 9 & wait", {.processes = 3}).limit == Limit::processes);

    const std::string orphan = shell("sleep 60 & printf $!", {}).output;
    const auto is_alive = [&] {
        const std::string stat = contents_of("/proc/" + orphan + "/stat");
        return !stat.empty() && stat.find(") Z") == std::string::npos;
    };
    for (int tries = 0; tries < 500 && is_alive(); ++tries) {
        usleep(10'000);
    }
    CHECK_FALSE(is_alive());
}

// warpsim takes nvcc's options, so it can stand in for it. The time is then no GPU's.
TEST_CASE("for a card, the arrays are those of one call, and every timed call starts afresh") {
    const ScratchFolder folder;
    folder.write("nvcc", "#!/bin/sh\nexec \"$REAL_WARPSIM\" run \"$@\" --keep program\n");
    REQUIRE(chmod(folder.file("nvcc").c_str(), 0700) == 0);
    setenv("REAL_WARPSIM", WARPBOOK_BIN_DIR "/warpsim", 1);
    setenv("WARPBOOK_NVCC", folder.file("nvcc").c_str(), 1);
    const Program program(R"(
        __global__ void next(unsigned* n, unsigned* out) { assert(*n == 5 && *out == 0xcdcdcdcd); *out = ++*n; }
        void solve(unsigned* n, unsigned* out) { next<<<1, 1>>>(n, out); printf("."); })",
                          "mine.cu", Target::gpu);
    unsetenv("WARPBOOK_NVCC");
    const Call call =
        Call().updated<unsigned>("n", {5}, {6}, {1}).output<unsigned>("out", {6}, {1});
    const Outcome outcome = program.run(call);
    INFO(outcome.failure);
    CHECK(outcome.arrays.at(0) == call.arguments()[0].expected);
    CHECK(outcome.arrays.at(1) == call.arguments()[1].expected);
    CHECK(outcome.printed == std::string(19, '.'));
    CHECK(outcome.median_ms > 0);
}

TEST_CASE("warpsim --keep spares its sources, and refuses what only a run can use") {
    const ScratchFolder folder;
    folder.write("a.cpp", "int main() {}");
    const auto keep = [&](std::vector<std::string> words) {
        const std::string warpsim = WARPBOOK_BIN_DIR "/warpsim";
        words.insert(words.begin(), {warpsim, "run", "a.cpp", "--keep"});
        return run_limited({words, {"PATH=" + variable("PATH")}, folder.path(), {}, {}}).output;
    };
    CHECK_THAT(keep({"a.cpp"}), mentions("would overwrite a.cpp"));
    CHECK(folder.read("a.cpp") == "int main() {}");
    CHECK_THAT(keep({"a", "--", "argument"}), mentions("--keep runs nothing"));
}
