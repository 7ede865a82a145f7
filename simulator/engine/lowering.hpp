#pragma once

// Turns one function of IR into steps. lower.cpp has its registers and its control flow, and
// lower_operations.cpp all its other instructions.

#include "ir/idioms.hpp"
#include "program.hpp"

namespace warpsim::engine {

// One register's worth of a value, and where it lies when the value is in memory.
struct Part {
    std::uint64_t offset;
    int bits;
};
std::vector<Part> parts_of(const ir::Type& type);

class Lowering {
public:
    Lowering(Program& program, Unit& unit, Form form, const ir::Function& function);
    Code run();

private:
    Slot new_registers(const ir::Type& type);
    Slot constant(const std::vector<Word>& words);
    void flatten(const ir::Value& value, std::vector<Word>& words);
    Slot slot_of(const ir::Value& value);
    Slot result_of(const ir::Instruction& made);
    LineId line_of(const ir::Instruction& made);

    Step& add(Action action);
    void add_moves(Slot to, Slot from, int count);
    void add_failure(const std::string& reason);
    void add_array(Slot address, std::string_view name, const ir::Type& type);

    void lower_parameters();
    void lower_alloca(const ir::Instruction& made);
    void lower_branch(const ir::Instruction& made);
    void lower_edge(int from, int to);
    void add_target(size_t step, int from, int to);

    void lower_operation(const ir::Instruction& made, Slot out);
    void lower_arithmetic(const ir::Instruction& made, Slot out, std::string name,
                          const ir::Type& result);
    void lower_address(const ir::Instruction& made, Slot out);
    void lower_access(const ir::Instruction& made, Slot out);
    void lower_member(const ir::Instruction& made, Slot out);
    void lower_intrinsic(const ir::Instruction& made, Slot out);
    void lower_call(const ir::Instruction& made, Slot out);
    Pointer describe(const ir::Value& pointer, std::uint64_t alignment);

    Program& program_;
    Unit& unit_;
    Form form_;
    const ir::Function& function_;
    ir::Layout layout_;
    std::optional<ir::Idioms> idioms_;
    ir::RequestPlan plan_;

    Code code_;
    std::unordered_map<std::string_view, Slot> slots_;
    std::set<std::string_view> in_registers_;  // Local variables that need no memory.
    std::map<std::vector<Word>, Slot> constants_;
    LineId line_ = 0;
    std::uint32_t position_ = 0;

    // Targets that are filled in once every block has its place.
    struct Link {
        size_t step;
        size_t target;
        ir::Layout::Entry entry;
    };
    std::vector<Link> links_;
};

}  // namespace warpsim::engine
