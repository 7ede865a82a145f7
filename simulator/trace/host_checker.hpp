#pragma once

// Finds the host's mistakes, and puts them into words: what it does too soon, what its streams do
// in no order, the device memory that it uses, and the failures that it ignores.

#include "device/closed_pages.hpp"
#include "device/failed_calls.hpp"
#include "findings.hpp"
#include "stream_order.hpp"

namespace warpsim::trace {

// Polling is reading memory that is volatile or atomic, which is a way of waiting.
enum class HostUse { reads, writes, polls, frees };

// In place of a size: a library is given the address, and uses at least its first byte.
inline constexpr size_t by_library = -1;

class HostChecker {
public:
    HostChecker(engine::Program& program, Findings& findings)
        : program_(program), findings_(findings) {}

    // 0 in code that warpsim did not compile.
    engine::LineId current_line() { return line_of(hosts_place()); }

    void add(Work work);
    void check_use(Address address, size_t bytes, HostUse use);
    void check_time(cudaEvent_t event);
    void check_destroying(cudaTextureObject_t texture);
    void check_freeing(Address start);
    void check_ending();

    void used_device_memory(const ClosedPages::Span& span);
    void freed_as_its_own();
    void report(const FailedCalls& calls);

    StreamOrder order;

private:
    engine::LineId line_of(Site site);
    bool check_pair(const Work& now, const Work& earlier);
    void too_soon(const std::string& deed, const Work& work, const char* verb, const char* fix);
    [[nodiscard]] std::string name_of(const Work& work, engine::LineId seen_from) const;

    engine::Program& program_;
    Findings& findings_;
};

}  // namespace warpsim::trace
