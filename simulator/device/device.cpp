#include "device.hpp"

#include "runtime/status.hpp"

namespace warpsim {
namespace {

using engine::Form;
using engine::Region;

Device* the_device = nullptr;  // Never destroyed.

// With no trace, only what ends a launch is worth a word.
class FailurePrinter : public engine::Watcher {
public:
    FailurePrinter(const engine::Program& program, const Launch& launch)
        : program_(program), launch_(launch) {}

    void misuse(const engine::Access& access, engine::Misuse misuse, const Region* /*region*/,
                bool ends_launch) override {
        if (!ends_launch) return;
        fail({.place = access.first(),
              .reason = misuse == engine::Misuse::misaligned
                            ? "a misaligned address; `warpsim trace` says more"
                            : "an illegal memory access, through a bad index or pointer; `warpsim "
                              "trace` says more"});
    }

    void fail(const engine::Failure& failure) override {
        const auto index = [](std::uint64_t number, dim3 size) {
            const Extent at = engine::coordinates(number, engine::extent_of(size));
            return uint3{at[0], at[1], at[2]};
        };
        const ir::SourceLine& line = program_.line(failure.place.line);
        print_failure({line.file.c_str(), line.line}, failure.reason.c_str(), launch_.name,
                      index(failure.place.block, launch_.grid),
                      index(failure.place.thread, launch_.block));
    }

private:
    const engine::Program& program_;
    const Launch& launch_;
};

}  // namespace

Device::Device() {
    observer = the_device = this;
}

Device& Device::instance() {
    return the_device != nullptr ? *the_device : *new Device;
}

void Device::add(const CompiledFile& file) {
    engine::Unit& unit = program_.add(file.written, file.optimised);
    for (const CompiledSymbol* symbol = file.symbols; symbol != nullptr && symbol->name != nullptr;
         ++symbol) {
        if (symbol->run_block != nullptr) {
            compiled_[{&unit, symbol->name}] = *symbol;
        } else {
            program_.adopt(unit, symbol->name, engine::address_of(symbol->address));
        }
    }
    units_[&file] = &unit;
}

void Device::add_kernel(engine::Unit& unit, const void* stub, const char* name) {
    const ir::Module& module = unit[Form::optimised].module;
    const auto found = module.functions.find(ir::escaped(name));
    if (found == module.functions.end()) return;
    const auto& [symbol, kernel] = *found;
    kernels_[stub] = {{&unit, symbol},
                      ir::plain_name(symbol),
                      module.static_shared_bytes(kernel),
                      kernel.most_threads,
                      compiled_[{&unit, symbol}]};
}

void Device::add_variable(engine::Unit& unit, void* shadow, const char* name, size_t /*bytes*/) {
    const auto& variables = unit[Form::optimised].module.variables;
    const auto found = variables.find(ir::escaped(name));
    if (found == variables.end()) return;
    variables_[shadow] = {&unit, found->first};
    if (found->second.is_managed)
        program_.place_managed(unit, found->first, engine::address_of(shadow));
}

cudaError_t Device::launch(Launch launch) {
    const auto found = kernels_.find(launch.kernel);
    if (found == kernels_.end()) return record(cudaErrorInvalidDeviceFunction);
    const Kernel& kernel = found->second;
    launch.name = kernel.name.c_str();
    launch.static_shared_bytes = kernel.static_shared_bytes;
    launch.most_threads = kernel.most_threads;
    launch.run_block = kernel.compiled.run_block;
    launch.run_thread = kernel.compiled.run_thread;
    if (launch.run_block == nullptr) {
        launch.interpret = [](const Launch& valid) {
            const std::lock_guard lock(heap::mutex());
            const Kernel& chosen = the_device->kernels_.at(valid.kernel);
            const std::uint64_t blocks = std::uint64_t{valid.grid.x} * valid.grid.y * valid.grid.z;
            return the_device->interpret(
                {valid, *chosen.unit, chosen.symbol, Form::optimised, blocks});
        };
    }
    run(launch);
    return cudaPeekAtLastError();
}

cudaError_t Device::interpret(const engine::Task& task) {
    FailurePrinter printer(program_, task.launch);
    return engine::Machine(program_, task, printer).run();
}

void Device::allocated(void* start, size_t bytes, heap::Kind kind, heap::Rows rows) {
    Region region{Region::Kind::registered, engine::address_of(start), bytes, nullptr, 4096,
                  "registered host memory"};
    if (kind != heap::Kind::registered) {
        region.kind =
            kind == heap::Kind::device ? Region::Kind::device : Region::Kind::host_visible;
        region.room = heap::room;
        region.name = "allocation " + std::to_string(++allocations_);
        region.rows = rows;
    }
    program_.memory.add(std::move(region));
}

void Device::released(const void* start) {
    if (Region* region = program_.memory.find(engine::address_of(start))) {
        region->freed = true;
        region->notes = nullptr;
    }
}

void Device::forgotten(const void* start) {
    program_.memory.remove(engine::address_of(start));
}

// A variable that is not registered belongs to a translated file, or is no device variable at all.
Symbol Device::on_device(Symbol symbol) {
    const std::lock_guard lock(heap::mutex());
    const auto found = variables_.find(symbol.address);
    if (found == variables_.end()) return symbol;
    const auto& [unit, name] = found->second;
    return {engine::pointer_to(program_.address_of(*unit, Form::optimised, name)), symbol.bytes};
}

}  // namespace warpsim
