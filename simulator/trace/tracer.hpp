#pragma once

// The device of a traced program. It interprets each launch twice: as written, for the checker, and
// optimised, for the counter. Only the second run has any effect.

#include <atomic>

#include "counter.hpp"
#include "device/device.hpp"
#include "host_watch.hpp"
#include "progress.hpp"
#include "settings.hpp"

namespace warpsim::trace {

class Tracer final : public Device {
public:
    // `give_up` is called with the signal, once an interrupted launch is in the report.
    Tracer(const Settings& settings, void (*give_up)(int signal))
        : settings_(settings), give_up_(give_up) {}

    void add_variable(engine::Unit& unit, void* shadow, const char* name, size_t bytes) override;
    void allocated(void* start, size_t bytes, heap::Kind kind, heap::Rows rows) override;
    void released(const void* start) override;
    Symbol on_device(Symbol symbol) override;
    void begin_work(const void* to, const void* from) override;
    void end_work() override;
    void wrote(void* to, const void* from, size_t bytes) override;
    void refused(const Launch& launch) override;
    void ran_unseen() override;

    const Report& report();

    HostWatch host_watch;
    std::atomic<int> interruption = 0;
    std::atomic<bool> is_launching = false;

private:
    cudaError_t interpret(const engine::Task& task) override;
    cudaError_t check_and_count(engine::Task task, LaunchReport& launch);
    std::vector<Region> name_arguments(const engine::Task& task);
    void add_to_report(LaunchReport launch, Counter& counter);

    const Settings& settings_;
    void (*give_up_)(int signal);
    Report report_;
    Findings findings_{program_, report_};
    Progress progress_;
    std::uint64_t launches_ = 0;
    bool is_counting_ = false;
    std::map<std::string, size_t> merged_;  // Entries that sum launches, by kernel and place.
};

}  // namespace warpsim::trace
