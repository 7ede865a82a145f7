#include "idioms.hpp"

#include <algorithm>

namespace warpsim::ir {
namespace {

// Finds the loads of device memory that a value is worked out from.
class Sources {
public:
    explicit Sources(const Function& function) : function_(function) {
        for (const Block& block : function.blocks) {
            for (const Instruction& store : block.instructions) {
                if (store.is("store") && function.is_local_memory(store.operands[1])) {
                    stored_.emplace(function.base_of(store.operands[1]).name, &store.operands[0]);
                }
            }
        }
    }

    std::vector<const Instruction*> loads_behind(const Value& value) {
        seen_.clear();
        loads_.clear();
        visit(value);
        return loads_;
    }

private:
    void visit(const Value& value) {
        const Instruction* made = function_.definition(value);
        if (made == nullptr || !seen_.insert(made).second) return;
        if (!made->is("load")) {
            if (plain_name(made->called()).starts_with("atomic")) return;
            for (const Value& operand : made->operands) visit(operand);
        } else if (function_.is_local_memory(made->operands[0])) {
            const auto [first, last] =
                stored_.equal_range(function_.base_of(made->operands[0]).name);
            std::for_each(first, last, [&](const auto& entry) { visit(*entry.second); });
        } else {
            loads_.push_back(made);
        }
    }

    const Function& function_;
    std::multimap<std::string_view, const Value*> stored_;  // By local variable.
    std::set<const Instruction*> seen_;
    std::vector<const Instruction*> loads_;
};

bool is_exchange(const Instruction& made) {
    const std::string name = plain_name(made.called());
    return name.starts_with("atomicCAS") || name.starts_with("atomicExch");
}

}  // namespace

Idioms::Idioms(const Function& function, const Layout& layout) {
    Sources sources(function);
    for (const Block& block : function.blocks) {
        for (const Instruction& made : block.instructions) {
            if (made.name.starts_with("bf.clear"))
                merges.insert(function.definition(made.operands[0]));
        }
        const Instruction& branch = block.instructions.back();
        const int loop = layout.loop_of(branch.block);
        if (loop < 0) continue;
        const auto is_outside = [&](int next) { return !layout.is_inside(next, loop); };
        if (!branch.operands.empty() &&
            std::ranges::any_of(layout.successors(branch.block), is_outside)) {
            for (const Instruction* load : sources.loads_behind(branch.operands[0])) {
                if (load->is_volatile && !is_outside(load->block)) polls.insert(load);
            }
        }
        const auto tries_lock = [&](int next) {
            return std::ranges::any_of(function.blocks[next].instructions, is_exchange);
        };
        if (!branch.operands.empty() &&
            std::ranges::any_of(layout.successors(branch.block), tries_lock)) {
            for (const Instruction* load : sources.loads_behind(branch.operands[0])) {
                if (load->is_volatile) guesses.insert(load);
            }
        }
        for (const Instruction& call : block.instructions) {
            if (call.operands.size() == 3 && plain_name(call.called()).starts_with("atomicCAS")) {
                for (const Instruction* load : sources.loads_behind(call.operands[1]))
                    guesses.insert(load);
            }
        }
    }
}

std::vector<Subscript> subscripts_of(const Function& function, const Value& pointer) {
    const Instruction* made = function.definition(pointer);
    if (made == nullptr || !made->is("getelementptr")) return {};
    const Value& step = made->operands[1];
    const bool stays_in_place = step.is_number() && step.bits == 0 && made->operands.size() > 2;
    std::vector<Subscript> found;
    if (stays_in_place) found = subscripts_of(function, made->operands[0]);
    const Type* type = made->element;
    for (size_t i = 2; i < made->operands.size(); ++i) {
        if (type->kind == Type::Kind::array) found.push_back({made->operands[i], type});
        type = &type->part(made->operands[i].bits);
    }
    return found;
}

}  // namespace warpsim::ir
