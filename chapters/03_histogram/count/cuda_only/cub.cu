// The rival: CUB, which ships with the CUDA toolkit.

#include <cub/device/device_histogram.cuh>

#include "chapters/03_histogram/count/job.hpp"
#include "common/cuda/buffer.hpp"

namespace histogram::count {
namespace {

class Cub {
public:
    explicit Cub(const Job& job) {
        call(job, nullptr);  // with no scratch memory, it only says how much it needs
        scratch_ = DeviceBuffer<char>(scratch_bytes_);
    }

    void run(Job& job) { call(job, scratch_.data()); }

private:
    // CUB is at its best with 32-bit counters, and a kernel to widen them would be unfair to it.
    // So it gets 512 bins half a value wide: value v lands in bin 2v, the low half of our bins[v].
    // For bytes it counts in 256 shared bins whatever the levels, and applies them as it merges.
    void call(const Job& job, void* scratch) {
        CUDA_CHECK(cub::DeviceHistogram::HistogramEven(
            scratch, scratch_bytes_, job.bytes, reinterpret_cast<unsigned*>(job.bins),
            2 * bin_count + 1, 0.0f, 256.0f, static_cast<int>(job.size.area())));
    }

    std::size_t scratch_bytes_ = 0;
    DeviceBuffer<char> scratch_;
};

std::string refusal(const Job& job) {
    if (job.floats != nullptr) {
        return "it drops floats outside its range, which this problem clamps";
    }
    return job.size.area() > (1 << 30) ? "it is built with 32-bit counters, for up to 2^30 pixels"
                                       : "";
}

const AddRung<Job> rung({.order = 100,
                         .name = "cub",
                         .idea = "cub::DeviceHistogram::HistogramEven",
                         .prepare = with_setup<Cub>,
                         .refusal = refusal,
                         .kind = Kind::rival});

}  // namespace
}  // namespace histogram::count
