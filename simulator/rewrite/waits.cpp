// Compiled code runs a block's threads one after another, each as far as its next barrier. That
// cannot go wrong for a kernel whose threads meet only at barriers. These are the signs of others.

#include <algorithm>
#include <warpsim/primitives.hpp>

#include "ir/layout.hpp"
#include "rewrites.hpp"

namespace warpsim::rewrite {
namespace {

using ir::Instruction;

// A loop that counts or that retries a compare-and-swap ends whatever the others do. One that
// changes nothing, or that offers the same value every time, is waiting.
bool may_wait(const ir::Function& function, const Instruction& atomic) {
    if (function.users_of(atomic).empty()) return false;
    const ir::Value& value = atomic.operands[3];
    switch (atomic.operands[1].is_number() ? static_cast<AtomicOp>(atomic.operands[1].bits)
                                           : AtomicOp::exchange) {
        case AtomicOp::add:
        case AtomicOp::add_real:
        case AtomicOp::add_halves:
            return value.is_number() && value.bits == 0;
        case AtomicOp::increment:
        case AtomicOp::decrement:
            return false;
        case AtomicOp::compare_and_swap: {
            const Instruction* guess = function.definition(atomic.operands[4]);
            while (guess != nullptr && guess->operands.size() == 1 && !guess->is("load"))
                guess = function.definition(guess->operands[0]);
            return guess == nullptr || !guess->is("phi") || value.is_number();
        }
        case AtomicOp::exchange:
            return true;
        default:
            return value.is_number();
    }
}

bool calls_warp_op(const Instruction& made, WarpOp op) {
    return made.called() == "__warpsim_warp" && made.operands[0].bits == static_cast<unsigned>(op);
}

}  // namespace

bool needs_interpreter(const ir::Module& optimised, const ir::Function& kernel) {
    const ir::Module::Reach reach = optimised.reach_of(kernel);
    int prints = 0;
    bool synchronises = false;
    for (const ir::Function* function : reach.functions) {
        // What another file's function does cannot be seen from here.
        if (!function->is_defined && !ir::is_library_name(function->name)) return true;
        if (!function->is_defined) continue;
        const ir::Layout layout(*function);
        for (const ir::Block& block : function->blocks) {
            for (const Instruction& made : block.instructions) {
                const std::string_view called = made.called();
                const bool repeats = function != &kernel || layout.loop_of(made.block) >= 0;
                const bool polls = called == "__warpsim_fence" || called == "__warpsim_sleep" ||
                                   called == "__warpsim_clock" ||
                                   (called == "__warpsim_atomic" && may_wait(*function, made));
                if ((repeats && polls) ||
                    (made.is_volatile && !function->is_local_memory(made.operands.back())) ||
                    calls_warp_op(made, WarpOp::active_mask) || called == "__warpsim_tile")
                    return true;
                prints += called != "vprintf" ? 0 : repeats ? 2 : 1;
                synchronises |= called == "__warpsim_barrier" || calls_warp_op(made, WarpOp::sync);
            }
        }
    }
    // On a card, all lanes print their first line before any prints its second. And lanes that
    // share memory with no barrier at all are counting on running in step.
    return prints > 1 ||
           (!synchronises && std::ranges::count(reach.variables, ir::Variable::Space::shared,
                                                &ir::Variable::space) > 0);
}

}  // namespace warpsim::rewrite
