#include "rehearsal.hpp"

#include <cstring>

namespace warpsim {
namespace {

// These take a few hundredths of a second at most.
constexpr std::uint64_t rehearsed_steps = 200'000;

// Below this, a pointer is null or nearly so, and a compiled kernel crashes on it by itself.
constexpr engine::Address lowest_host_address = 1 << 20;

class Rehearsal : public engine::Watcher {
public:
    void touch(const engine::Access& access, engine::Region& region) override {
        if (access.operation == Operation::load || region.is_private() ||
            region.space() != Space::global)
            return;
        for_each_lane(access.lanes, [&](int lane) {
            char* start = engine::pointer_to(access.addresses[lane]);
            saved_.emplace_back(start, std::string(start, access.bytes));
        });
    }
    void misuse(const engine::Access& /*access*/, engine::Misuse misuse,
                const engine::Region* /*region*/, bool /*ends_launch*/) override {
        strays |= misuse == engine::Misuse::stray_pointer;
    }
    void fail(const engine::Failure& failure) override {
        strays |= failure.error == cudaErrorIllegalAddress;
    }
    void print(const std::string& /*text*/) override {}
    void* allocate(size_t bytes) override {
        return allocated_.emplace_back(__warpsim_malloc(bytes));
    }
    void release(engine::Address /*address*/) override {}

    void undo() const {
        for (auto saved = saved_.rbegin(); saved != saved_.rend(); ++saved)
            saved->second.copy(saved->first, saved->second.size());
        for (void* start : allocated_) __warpsim_free(start);
    }

    bool strays = false;

private:
    std::vector<std::pair<char*, std::string>> saved_;
    std::vector<void*> allocated_;
};

}  // namespace

bool has_host_argument(engine::Memory& memory, const ir::Function& kernel, const Launch& launch) {
    const auto* const* arguments = static_cast<const void* const*>(launch.closure);
    for (size_t i = 0; i < kernel.parameters.size(); ++i) {
        const ir::Value& parameter = kernel.parameters[i];
        if (parameter.type->kind != ir::Type::Kind::pointer || parameter.by_value != nullptr ||
            !kernel.users.contains(parameter.name))
            continue;
        const void* target = nullptr;
        std::memcpy(static_cast<void*>(&target), arguments[i], sizeof target);
        const engine::Address address = engine::address_of(target);
        // Compiled variables lie among the host's, so what is merely near one is not its overrun.
        for (engine::Region* region = memory.near(address);
             region != nullptr && region->room < heap::room && region->distance_to(address) != 0;
             region = memory.near(address))
            region->room = 0;
        if (address >= lowest_host_address && memory.near(address) == nullptr) return true;
    }
    return false;
}

bool follows_pointers(const ir::Module& module, const ir::Function& kernel) {
    for (const ir::Function* function : module.reach_of(kernel).functions) {
        for (const auto& [name, made] : function->definitions) {
            if (made->is("inttoptr") ||
                (made->is("load") && made->type->kind == ir::Type::Kind::pointer))
                return true;
        }
    }
    return false;
}

bool rehearsal_strays(engine::Program& program, engine::Task task) {
    task.blocks = 1;
    task.step_limit = rehearsed_steps;
    Rehearsal rehearsal;
    engine::Machine(program, task, rehearsal).run();
    rehearsal.undo();
    return rehearsal.strays;
}

}  // namespace warpsim
