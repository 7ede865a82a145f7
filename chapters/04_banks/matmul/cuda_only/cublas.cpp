#include "chapters/04_banks/cublas.hpp"

#include "chapters/04_banks/matmul/job.hpp"

namespace banks::matmul {
namespace {

// In its default math mode cublasSgemm is plain fp32, with no tensor cores.
struct Gemm {
    explicit Gemm(const Job& /*job*/) {}

    // cuBLAS counts in columns, so it sees each matrix transposed: we ask it for b times a.
    void run(const Job& job) const {
        const float one = 1;
        const float zero = 0;
        const auto [width, height] = job.size;
        check_cublas(cublasSgemm(cublas.get(), CUBLAS_OP_N, CUBLAS_OP_N, width, height, job.depth,
                                 &one, job.b, width, job.a, job.depth, &zero, job.c, width));
    }

    Cublas cublas = open_cublas();
};

const AddRung<Job> rival({.order = 100,
                          .name = "cublas",
                          .idea = "cublasSgemm",
                          .prepare = with_setup<Gemm>,
                          .kind = Kind::rival});

}  // namespace
}  // namespace banks::matmul
