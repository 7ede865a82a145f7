#pragma once

// The device as a program sees it that clang has compiled as CUDA. Such a program registers its
// files, kernels and variables as it starts, and launches through cudaLaunchKernel.

#include <set>

#include "closed_pages.hpp"
#include "engine/machine.hpp"
#include "failed_calls.hpp"
#include "runtime/observer.hpp"

namespace warpsim {

// These three are written by rewrite/host_side.cpp and rewrite/native.cpp.
struct CompiledSymbol {
    const char* name;  // Null after the last.
    void* address;
    void (*run_block)(const void* arguments);  // Null unless it is a kernel that may run compiled.
    void (*run_thread)(const void* arguments);
};

// The host's variable of the same name as a device variable, which only stands for that one.
struct CompiledShadow {
    const char* name;  // Null after the last.
    void* address;
    size_t bytes;
};

struct CompiledFile {
    const char* written;  // IR. Empty unless the file is traced.
    const char* optimised;
    const CompiledSymbol* symbols;  // Null if the file is traced.
    const CompiledShadow* shadows;  // Those with pages of their own, which takes a traced file.
};

class Device : public Observer {
public:
    // The first one that is made serves the whole program.
    Device();
    static Device& instance();

    void add(const CompiledFile& file);
    engine::Unit* unit_of(const CompiledFile& file) { return units_.at(&file); }
    void add_kernel(engine::Unit& unit, const void* stub, const char* name);
    void add_variable(engine::Unit& unit, void* shadow, const char* name);

    cudaError_t launch(Launch launch);

    void allocated(void* start, size_t bytes, heap::Kind kind, heap::Rows rows) override;
    void released(const void* start) override;
    void forgotten(const void* start) override;
    Symbol on_device(Symbol symbol) override;
    bool stands_for_variable(const void* address) override;
    KernelLimits limits_of(const void* kernel) override;
    void begin_work(Stream stream) override;
    void end_work() override;
    void host_waits() override;
    using Observer::host_waits;
    void failed(const char* status, const char* reason) override;
    void gives_last_error(bool clears) override;
    bool distrusts(const Launch& launch) override;
    void crashed(const void* address) override;

protected:
    virtual cudaError_t interpret(const engine::Task& task);
    // Closing and opening takes time in proportion to the memory. So this leaves the pages open if
    // that has taken more than this share of the program's time.
    virtual void close_pages(double share);

    engine::Program program_;
    ClosedPages pages_;
    FailedCalls failed_calls_;

private:
    struct Named {
        engine::Unit* unit;
        std::string_view symbol;
    };
    struct Kernel : Named {
        std::string name;
        std::string call;  // What a message calls its launch.
        const ir::Function* function;
        KernelLimits limits;
        CompiledSymbol compiled;
        std::set<int> trusted_lines = {};  // Of launches that need no rehearsal any more.
    };

    std::map<const CompiledFile*, engine::Unit*> units_;
    std::map<std::pair<engine::Unit*, std::string_view>, CompiledSymbol> compiled_;
    std::map<const void*, Kernel> kernels_;   // By the address that the host has for them.
    std::map<const void*, Named> variables_;  // With no unit, if no kernel can use it.
    const long long start_time_ = __warpsim_clock();
    std::uint64_t allocations_ = 0;
};

}  // namespace warpsim
