#include "tools/ladder/bench_case.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <new>

#include "common/base/error.hpp"
#include "common/base/system.hpp"
#include "common/base/text.hpp"
#include "common/cuda/memory.hpp"
#include "common/io/progress.hpp"

namespace warpbook {
namespace {

// By then every case is tiny, so its size is not what is wrong.
constexpr int largest_divisor = 1024;

void keep_only(std::vector<Entry>& entries, const std::string& name) {
    usable_entry(entries, name);
    const bool has_rival = std::ranges::any_of(entries, [](const Entry& entry) {
        return entry.kind == Kind::rival && entry.refusal.empty();
    });
    const std::string baseline = has_rival ? "" : entries.front().name;
    std::erase_if(entries, [&](const Entry& entry) {
        return entry.kind == Kind::rung && entry.name != name && entry.name != baseline;
    });
}

CaseResult measure(const Case& bench, int divisor, const std::string& only, bool timed) {
    const GuardedAllocations guards;
    const std::unique_ptr<Trial> trial = bench.make(divisor);
    std::vector<Entry> entries = trial->entries();
    const std::string default_name = usable_entry(entries, "").name;
    if (!only.empty()) {
        keep_only(entries, only);
    }
    entries.push_back(trial->ceiling());

    CaseResult result{.name = bench.name,
                      .description = trial->description(),
                      .work = trial->work().amount,
                      .unit = trial->work().unit,
                      .default_name = default_name};
    Progress progress(bench.name, entries.size());
    for (const Entry& entry : entries) {
        const Verdict verdict = check_entry(*trial, entry);
        const bool passed = verdict.status == Verdict::Status::passed;
        const Timing timing = passed && timed ? time_on_device(entry.prepare()) : Timing{};
        result.rows.push_back({entry.name, entry.kind, passed, timing.median_ms, timing.spread,
                               timing.runs, verdict.status == Verdict::Status::skipped,
                               verdict.reason});
        progress.advance(result.rows.size());
    }
    return result;
}

struct Scale {
    int divisor = 1;
    std::string why = {};
};

// The host must be asked beforehand: it does not refuse memory, it kills the program that uses it.
Scale scale_to_fit(std::size_t bytes) {
    const std::size_t on_card = free_device_bytes();
    const std::size_t on_host = free_host_bytes();
    const std::size_t room = std::min(on_card, on_host);
    Scale scale{1, fmt::format("it needs about {}, and the {} has {} free", describe_bytes(bytes),
                               on_card <= on_host ? "device" : "host", describe_bytes(room))};
    while (bytes / scale.divisor / scale.divisor > room && scale.divisor < largest_divisor) {
        scale.divisor *= 2;
    }
    return scale;
}

}  // namespace

CaseResult bench_case(const Case& bench, const std::string& only, bool quick) {
    if (!bench.scalable) return measure(bench, 1, only, true);
    Scale scale = quick ? Scale{quick_divisor, "a quick run"} : scale_to_fit(bench.bytes);
    for (;; scale.divisor *= 2) {
        try {
            CaseResult result = measure(bench, scale.divisor, only, !(quick && on_simulator));
            if (scale.divisor > 1) {
                result.scaled = fmt::format("sides divided by {}: {}", scale.divisor, scale.why);
            }
            return result;
        } catch (const OutOfDeviceMemory&) {
            scale.why = "the device ran out of memory at twice these";
            if (scale.divisor >= largest_divisor) throw;
        } catch (const std::bad_alloc&) {
            scale.why = "the host ran out of memory at twice these";
            if (scale.divisor >= largest_divisor) throw;
        }
    }
}

}  // namespace warpbook
