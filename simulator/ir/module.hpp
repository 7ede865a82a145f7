#pragma once

// LLVM IR, clang's intermediate representation, as data. It is read from the text that clang
// writes, so nothing here needs LLVM's libraries. Every string_view points into that text.

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace warpsim::ir {

struct Type {
    enum class Kind { none, integer, real, pointer, array, structure, unsupported };

    Kind kind = Kind::none;
    int bits = 0;  // Of an integer, a real number or a pointer.
    std::uint64_t bytes = 0;
    std::uint64_t alignment = 1;
    std::uint64_t count = 0;                  // An array's elements.
    std::vector<const Type*> members = {};    // An array has one, for all its elements.
    std::vector<std::uint64_t> offsets = {};  // Of a structure's members.
    std::string_view spelling = {};

    [[nodiscard]] bool is_aggregate() const {
        return kind == Kind::array || kind == Kind::structure;
    }
    [[nodiscard]] std::uint64_t parts() const {
        return kind == Kind::array ? count : members.size();
    }
    [[nodiscard]] const Type& part(std::uint64_t index) const {
        return *members[kind == Kind::array ? 0 : index];
    }
    [[nodiscard]] std::uint64_t offset_of(std::uint64_t index) const {
        return kind == Kind::array ? index * members[0]->bytes : offsets[index];
    }
};

struct Instruction;

struct Value {
    enum class Kind {
        number,  // Also null, an undefined value, and an aggregate of zeros.
        local,
        global,
        aggregate,
        text,
        expression,  // Arithmetic on the address of a global.
    };

    Kind kind = Kind::number;
    const Type* type = nullptr;
    std::string_view name = {};  // Without its % or @. Of a text, what is between the quotes.
    __uint128_t bits = 0;        // Of a global, the offset from its start.
    std::vector<Value> parts = {};
    std::shared_ptr<Instruction> expression = {};
    std::string_view spelling = {};  // Without the type.

    // What a parameter or an argument says about itself.
    std::uint64_t alignment = 1;
    const Type* by_value = nullptr;  // It points to a struct that the function gets a copy of.
    bool read_only = false;
    std::string_view extension = {};  // "signext" or "zeroext", for a small integer.

    [[nodiscard]] bool is_number() const { return kind == Kind::number; }
    [[nodiscard]] std::int64_t as_signed() const;
};

struct Instruction {
    std::string_view text;
    std::string_view name;  // Of the result; empty if there is none.
    std::string_view opcode;
    std::string_view predicate;     // Of a comparison.
    const Type* type = nullptr;     // Of the result.
    const Type* element = nullptr;  // What an alloca makes, or a getelementptr steps through.
    std::vector<Value> operands;    // In the order of the text. A call's are its arguments.
    Value callee;
    std::vector<std::string_view> labels;  // Where a branch goes, or a phi's values come from.
    std::uint64_t alignment = 1;
    bool is_volatile = false;
    bool may_fuse = false;  // With a multiplication or an addition next to it.
    int location = -1;      // Its entry in the debugging data.
    int block = 0;

    [[nodiscard]] bool is(std::string_view other) const { return opcode == other; }
    // The name of the function that it calls directly, or nothing.
    [[nodiscard]] std::string_view called() const {
        return callee.kind == Value::Kind::global ? callee.name : "";
    }
};

// A basic block: instructions that run one after another, of which only the last one branches.
struct Block {
    std::string_view label;
    std::vector<Instruction> instructions;
};

struct Symbol {
    std::string_view text;  // The line that declares or defines it.
    std::string_view name;
    bool is_defined = false;
    bool is_private = false;  // Other files cannot name it.
    int debug_entry = -1;
};

struct Function : Symbol {
    std::vector<Value> parameters;
    std::vector<Block> blocks;
    bool is_kernel = false;
    unsigned most_threads = 1024;  // From __launch_bounds__.

    std::unordered_map<std::string_view, int> block_numbers;
    std::unordered_map<std::string_view, const Instruction*> definitions;
    std::unordered_map<std::string_view, std::vector<const Instruction*>> users;

    // The instruction that makes the value; null for a parameter or a constant.
    [[nodiscard]] const Instruction* definition(const Value& value) const;
    [[nodiscard]] const std::vector<const Instruction*>& users_of(const Instruction& made) const;
    // What a pointer points into, without the offsets that were added to it.
    [[nodiscard]] const Value& base_of(const Value& pointer) const;
    [[nodiscard]] bool is_local_memory(const Value& pointer) const;
};

struct Variable : Symbol {
    enum class Space { hidden, global, shared, constant };  // Hidden ones are the compiler's own.

    Space space = Space::hidden;
    const Type* type = nullptr;
    Value initial;
    std::uint64_t alignment = 1;
    bool is_const = false;
    bool host_can_set = false;
    bool is_managed = false;
};

struct Module {
    // The text must outlive the module.
    explicit Module(std::string_view source);
    Module(const Module&) = delete;
    Module& operator=(const Module&) = delete;

    std::string_view text;
    std::deque<Type> types;
    std::map<std::string_view, Function> functions;
    std::map<std::string_view, Variable> variables;

    // Null if the module has neither a function nor a variable of this name.
    [[nodiscard]] const Symbol* find(std::string_view name) const;

    template <class Visit>
    void for_each_instruction(Visit visit) const {
        for (const auto& [name, function] : functions) {
            for (const Block& block : function.blocks) {
                for (const Instruction& instruction : block.instructions)
                    visit(function, instruction);
            }
        }
    }

    // The kind of memory that a pointer leads to, where that can be told without running.
    [[nodiscard]] std::optional<Variable::Space> space_of(const Function& function,
                                                          const Value& pointer) const;

    // The function itself, and all that it names, directly or through others.
    struct Reach {
        std::vector<const Function*> functions;
        std::vector<const Variable*> variables;
    };
    [[nodiscard]] Reach reach_of(const Function& function) const;
    [[nodiscard]] std::vector<const Variable*> static_shared_of(const Function& kernel) const;
    [[nodiscard]] std::uint64_t static_shared_bytes(const Function& kernel) const;
};

// The one array that all `extern __shared__` declarations become; see rewrite/card_rules.cpp.
inline constexpr std::string_view dynamic_shared_name = "__warpsim_dynamic_shared";

// Begins the name of a pointer that is there only to keep a variable from the optimiser.
inline constexpr std::string_view anchor_prefix = "warpsim.anchor.";

// threadIdx and its kin, in the order in which the interpreter keeps them.
inline constexpr std::string_view index_names[] = {"threadIdx", "blockIdx", "blockDim", "gridDim"};

std::vector<std::string_view> lines_of(std::string_view text);

// Whether a function is LLVM's, warpsim's or the C library's, so that no file need define it.
bool is_library_name(std::string_view name);

// The entry of the debugging data that a line of IR names, or -1.
int debug_entry_of(std::string_view line);

// Between the bytes of a name or a text and the way IR writes them, as in "caf\C3\A9".
std::string escaped(std::string_view bytes);
std::string unescaped(std::string_view text);

// "_ZN2ns6kernelIfEEvPT_" becomes "kernel".
std::string plain_name(std::string_view symbol);

}  // namespace warpsim::ir
