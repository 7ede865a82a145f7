#include <fmt/core.h>

#include "common/base/error.hpp"
#include "common/cuda/memory.hpp"
#include "tools/ladder/bench_case.hpp"

namespace warpbook {
namespace {

struct Cost {
    std::string rung;
    double ms = 0;
    double mebibytes = 0;
};

Cost cost_of(const Growing& input, int times, int divisor) {
    const GuardedAllocations guards;
    const std::size_t before = device_bytes_allocated();
    const std::unique_ptr<Trial> trial = input.make(times, divisor);
    const Entry entry = usable_entry(trial->entries(), "");
    if (const Verdict verdict = check_entry(*trial, entry);
        verdict.status != Verdict::Status::passed) {
        throw Failure(fmt::format("the rung '{}' is wrong on {}: {}", entry.name,
                                  trial->description(), verdict.reason));
    }
    const double mebibytes = (device_bytes_allocated() - before) / 1048576.0;
    return {entry.name, on_simulator ? 0 : time_on_device(entry.prepare()).median_ms, mebibytes};
}

}  // namespace

Study growth_study(const std::string& chapter, const std::vector<Growing>& inputs) {
    const std::string name = chapter + "-growth";
    const auto measure = [=](bool quick) -> std::vector<RecordedTable> {
        RecordedTable table{name,
                            "The default rung on the usual input, and on ten times as much",
                            {"input", "rung", "ms", "ms at 10x", "time grows by", "device MiB",
                             "MiB at 10x", "memory grows by"}};
        const int divisor = quick ? quick_divisor : 1;
        table.scaled = quick ? fmt::format("sides divided by {}: a quick run", divisor) : "";
        for (const Growing& input : inputs) {
            const Cost usual = cost_of(input, 1, divisor);
            const Cost large = cost_of(input, 10, divisor);
            table.rows.push_back(
                {input.label,
                 usual.rung == large.rung ? usual.rung : usual.rung + ", then " + large.rung,
                 device_time(usual.ms), device_time(large.ms),
                 device_time(usual.ms > 0 ? large.ms / usual.ms : 0), usual.mebibytes,
                 large.mebibytes, large.mebibytes / usual.mebibytes});
        }
        return {table};
    };
    return {name, measure};
}

}  // namespace warpbook
