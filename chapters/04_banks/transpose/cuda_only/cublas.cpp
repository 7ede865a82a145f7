#include "chapters/04_banks/cublas.hpp"

#include "chapters/04_banks/transpose/job.hpp"

namespace banks::transpose {
namespace {

struct Geam {
    explicit Geam(const Job& /*job*/) {}

    // out = 1 * transposed(in) + 0 * out. cuBLAS counts in columns, so our rows are its columns.
    void run(const Job& job) const {
        const float one = 1;
        const float zero = 0;
        const auto [width, height] = job.size;
        check_cublas(cublasSgeam(cublas.get(), CUBLAS_OP_T, CUBLAS_OP_N, height, width, &one,
                                 job.in, width, &zero, job.out, height, job.out, height));
    }

    Cublas cublas = open_cublas();
};

const AddRung<Job> rival({.order = 100,
                          .name = "cublas",
                          .idea = "cublasSgeam",
                          .prepare = with_setup<Geam>,
                          .kind = Kind::rival});

}  // namespace
}  // namespace banks::transpose
