#include "requests.hpp"

#include <algorithm>
#include <bit>
#include <set>

namespace warpsim::ir {
namespace {

constexpr int widest = 16;
constexpr std::uint64_t most_planned_bytes = 256;

// A number as a sum: a constant, and a multiple of each of some values that cannot be taken apart.
struct Sum {
    using Terms = std::map<std::string_view, std::int64_t>;
    Terms terms;
    std::int64_t constant = 0;
    int alignment = widest;  // Of all but the constant.
};

int alignment_of(std::int64_t number) {
    return 1 << std::countr_zero(static_cast<std::uint64_t>(number | widest));
}

class Algebra {
public:
    explicit Algebra(const Function& function) : function_(function) {}

    Sum sum_of(const Value& value) {
        Sum sum;
        add(sum, value, 1);
        return sum;
    }

private:
    int whole_alignment(const Value& value) {
        const Sum sum = sum_of(value);
        return std::min(sum.alignment, alignment_of(sum.constant));
    }

    // A loop's counter is as aligned as its start and its step.
    int alignment_of_term(const Instruction* made) {
        if (made == nullptr || open_.size() > 4) return 1;
        if (!open_.insert(made).second) return widest;
        int alignment = 1;
        if (made->is("and") || made->is("mul")) {
            alignment =
                std::max(whole_alignment(made->operands[0]), whole_alignment(made->operands[1]));
        } else if (made->is("phi") || made->is("select") || made->is("or") || made->is("xor")) {
            alignment = widest;
            for (size_t i = made->is("select") ? 1 : 0; i < made->operands.size(); ++i) {
                alignment = std::min(alignment, whole_alignment(made->operands[i]));
            }
        }
        open_.erase(made);
        return alignment;
    }

    void add_indices(Sum& sum, const Instruction& made, std::int64_t factor) {
        const Type* type = made.element;
        add(sum, made.operands[0], factor);
        add(sum, made.operands[1], factor * type->bytes);
        for (size_t i = 2; i < made.operands.size(); ++i) {
            const Value& index = made.operands[i];
            if (type->kind == Type::Kind::array) {
                add(sum, index, factor * type->part(0).bytes);
            } else {
                sum.constant += factor * type->offset_of(index.bits);
            }
            type = &type->part(index.bits);
        }
    }

    // False if the instruction is no sum. Indices are taken not to overflow.
    bool add_parts(Sum& sum, const Instruction& made, std::int64_t factor) {
        const std::vector<Value>& in = made.operands;
        const bool by_number = in.size() == 2 && in[1].is_number();
        if (made.is("getelementptr")) {
            add_indices(sum, made, factor);
        } else if (made.is("sext") || made.is("zext") || made.is("addrspacecast") ||
                   made.is("freeze")) {
            add(sum, in[0], factor);
        } else if (by_number && (made.is("mul") || made.is("shl"))) {
            add(sum, in[0],
                factor * (made.is("mul") ? in[1].as_signed() : 1LL << (in[1].bits & 31)));
        } else if (by_number && (made.is("add") ||
                                 (made.is("or") && in[1].bits < whole_alignment(in[0]) + 0U))) {
            add(sum, in[0], factor);
            add(sum, in[1], factor);
        } else if (made.is("add") || made.is("sub") ||
                   (made.is("or") && made.predicate == "disjoint")) {
            add(sum, in[0], factor);
            add(sum, in[1], made.is("sub") ? -factor : factor);
        } else {
            return false;
        }
        return true;
    }

    void add(Sum& sum, const Value& value, std::int64_t factor) {
        const Instruction* made = function_.definition(value);
        // A hash function can name each of its values twice, forty times over.
        ++depth_;
        const bool is_sum = made != nullptr && depth_ < 12 && add_parts(sum, *made, factor);
        --depth_;
        if (is_sum) return;
        sum.constant += factor * value.as_signed();
        if (value.is_number()) return;
        const bool is_global = value.kind == Value::Kind::global;
        sum.terms[is_global ? value.name : value.spelling] += factor;
        sum.alignment = std::min(
            sum.alignment, alignment_of(factor * (is_global ? widest : alignment_of_term(made))));
    }

    const Function& function_;
    std::set<const Instruction*> open_;
    int depth_ = 0;
};

// Accesses that differ only by a constant, with nothing between them that forbids joining them.
struct Run {
    struct Part {
        const Value* pointer;
        std::int64_t start;  // Of the whole access.
        int bytes;
        size_t order;
    };
    std::multimap<std::int64_t, Part> parts;  // By their constant.
    int alignment = 1;                        // The constant `aligned` has this alignment.
    std::int64_t aligned = 0;
};

class Planner {
public:
    Planner(const Module& module, const Function& function)
        : module_(module), function_(function), algebra_(function) {}

    RequestPlan plan() {
        for (const Block& block : function_.blocks) {
            for (const Instruction& made : block.instructions) look_at(made);
            end_runs();
        }
        return plan_;
    }

private:
    // The runs of loads and of stores, in shared and in other memory.
    using Runs = std::map<Sum::Terms, Run>;
    Runs runs_[2][2];

    void look_at(const Instruction& made) {
        const std::vector<Value>& in = made.operands;
        if (made.is("load") || made.is("store")) {
            const Type& type = made.is("load") ? *made.type : *in[0].type;
            if (made.is_volatile) end_runs();
            add(in.back(), made.is("store"), type.bits > 0 ? (type.bits + 7) / 8 : type.bytes,
                made.alignment);
            if (made.is_volatile) end_runs();
        } else if (made.called().starts_with("llvm.mem")) {
            const std::uint64_t bytes = in[2].is_number() ? in[2].bits : UINT64_MAX;
            if (!made.called().starts_with("llvm.memset"))
                add(in[1], false, bytes, in[1].alignment);
            add(in[0], true, bytes, in[0].alignment);
        } else if (made.is("call") &&
                   (made.called().starts_with("__warpsim") || made.type->bits == 0) &&
                   !made.called().starts_with("llvm.")) {
            end_runs();
        }
    }

    void add(const Value& pointer, bool is_store, std::uint64_t bytes, std::uint64_t stated) {
        if (function_.is_local_memory(pointer)) return;
        const std::optional<Variable::Space> space = module_.space_of(function_, pointer);
        const bool shared = space == Variable::Space::shared;
        end(shared, !is_store);
        if (bytes > most_planned_bytes) return;
        plan_[&pointer];
        const Sum sum = algebra_.sum_of(pointer);
        Run& run = runs_[shared][is_store][sum.terms];
        // Only in shared memory does the compiler know where an array lies.
        const int alignment = std::min<std::uint64_t>(stated, widest);
        if (shared && sum.alignment > run.alignment) run = {run.parts, sum.alignment, 0};
        if (alignment > run.alignment && space != Variable::Space::constant) {
            run = {run.parts, alignment, sum.constant};
        }
        const int width = std::min(alignment, alignment_of(bytes));
        for (int done = 0; done < static_cast<int>(bytes); done += width) {
            run.parts.insert({sum.constant + done, {&pointer, sum.constant, width, ++order_}});
        }
    }

    // Makes one request of the parts in the `width` bytes from `start`, if they fill them. A load
    // may fetch a little that is not wanted: the rest of a word, or a quarter of a vector.
    bool join(Run& run, std::int64_t start, int width, bool is_store) {
        const auto first = run.parts.lower_bound(start);
        const auto last = run.parts.lower_bound(start + width);
        std::int64_t end = start;
        int filled = 0;
        const Run::Part* leader = &first->second;
        for (auto part = first; part != last; ++part) {
            if (part->first < end) return false;
            end = part->first + part->second.bytes;
            filled += part->second.bytes;
            leader = part->second.order < leader->order ? &part->second : leader;
        }
        const int needed = is_store ? width : width <= 4 ? first->second.bytes + 1 : width * 3 / 4;
        if (end > start + width || filled < needed) return false;
        plan_[leader->pointer].push_back({static_cast<int>(start - leader->start), width});
        run.parts.erase(first, last);
        return true;
    }

    void end(bool shared, bool is_store) {
        Runs& runs = runs_[shared][is_store];
        for (auto& [terms, run] : runs) {
            while (!run.parts.empty()) {
                const auto [start, part] = *run.parts.begin();
                int width = run.alignment;
                while (width > part.bytes &&
                       !join(run, start - ((start - run.aligned) & (width - 1)), width, is_store))
                    width /= 2;
                if (width <= part.bytes) {
                    plan_[part.pointer].push_back(
                        {static_cast<int>(start - part.start), part.bytes});
                    run.parts.erase(run.parts.begin());
                }
            }
        }
        runs.clear();
    }

    void end_runs() {
        for (const bool shared : {false, true}) {
            end(shared, false);
            end(shared, true);
        }
    }

    const Module& module_;
    const Function& function_;
    Algebra algebra_;
    RequestPlan plan_;
    size_t order_ = 0;
};

}  // namespace

RequestPlan plan_requests(const Module& module, const Function& function) {
    return Planner(module, function).plan();
}

}  // namespace warpsim::ir
