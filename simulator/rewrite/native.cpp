// Turns the device's IR into IR for this processor. The result runs on the same scheduler as a
// translated kernel does: __shared__ becomes thread-local, and a block is a loop over its threads.

#include <algorithm>

#include "editor.hpp"
#include "ir/scanner.hpp"
#include "rewrites.hpp"

namespace warpsim::rewrite {
namespace {

using ir::Instruction;
using Space = ir::Variable::Space;

// Two ways to run the kernel $1: one thread, and a block as thread_loop in <warpsim/launch.hpp>
// does. $2 loads the arguments, and $3 lists them.
constexpr const char* entry_points = R"(
define internal void @"warpsim.thread.$1"(ptr %list) #0 {
$2  call void @"$1"($3)
  ret void
}
define internal void @"warpsim.block.$1"(ptr %list) #0 {
entry:
$2  %width = load i32, ptr @blockDim
  %height = load i32, ptr getelementptr (i32, ptr @blockDim, i64 1)
  %depth = load i32, ptr getelementptr (i32, ptr @blockDim, i64 2)
  br label %layer
layer:
  %z = phi i32 [0, %entry], [%next.z, %layer.end]
  store i32 %z, ptr getelementptr (i32, ptr @threadIdx, i64 2)
  br label %row
row:
  %y = phi i32 [0, %layer], [%next.y, %row.end]
  store i32 %y, ptr getelementptr (i32, ptr @threadIdx, i64 1)
  br label %thread
thread:
  %x = phi i32 [0, %row], [%next.x, %thread.end]
  store i32 %x, ptr @threadIdx
  call void @"$1"($3) alwaysinline
  %waited = load i8, ptr @_ZN7warpsim18block_is_scheduledE
  %leaves = icmp ne i8 %waited, 0
  br i1 %leaves, label %done, label %thread.end
thread.end:
  %next.x = add nuw nsw i32 %x, 1
  %more.x = icmp ult i32 %next.x, %width
  br i1 %more.x, label %thread, label %row.end
row.end:
  %next.y = add nuw nsw i32 %y, 1
  %more.y = icmp ult i32 %next.y, %height
  br i1 %more.y, label %row, label %layer.end
layer.end:
  %next.z = add nuw nsw i32 %z, 1
  %more.z = icmp ult i32 %next.z, %depth
  br i1 %more.z, label %layer, label %done
done:
  ret void
})";

constexpr const char* runtime_variables = R"(
@threadIdx = external thread_local(initialexec) global [3 x i32]
@blockIdx = external thread_local(initialexec) constant [3 x i32]
@blockDim = external thread_local(initialexec) constant [3 x i32]
@gridDim = external thread_local(initialexec) constant [3 x i32]
@__warpsim_dynamic_shared = external thread_local(initialexec) global [0 x i8], align 1024
@_ZN7warpsim18block_is_scheduledE = external thread_local(initialexec) global i8)";

// barrier(), warp_op() and take() of <warpsim/fibers.hpp>, which are quick only if they are
// inlined.
constexpr const char* waits = R"(
@__warpsim_jump = external global ptr
declare {ptr, ptr} @__warpsim_reach_barrier(i32, ptr, i32)
declare {ptr, ptr} @__warpsim_reach_warp(ptr, i32, i32, i64, i32, i32, ptr, i32)
declare i32 @__warpsim_votes() readonly nounwind willreturn
define internal void @warpsim.take({ptr, ptr} %next) alwaysinline {
  %to = extractvalue {ptr, ptr} %next, 0
  %stays = icmp eq ptr %to, null
  br i1 %stays, label %done, label %leave
leave:
  %save = extractvalue {ptr, ptr} %next, 1
  %jump = load ptr, ptr @__warpsim_jump
  %from = call {ptr, ptr} %jump(ptr %to, ptr %save)
  %context = extractvalue {ptr, ptr} %from, 0
  %place = extractvalue {ptr, ptr} %from, 1
  store ptr %context, ptr %place
  br label %done
done:
  ret void
}
define internal i32 @__warpsim_barrier(i32 %vote, ptr %file, i32 %line) alwaysinline {
  %next = call {ptr, ptr} @__warpsim_reach_barrier(i32 %vote, ptr %file, i32 %line)
  call void @warpsim.take({ptr, ptr} %next)
  %votes = call i32 @__warpsim_votes()
  ret i32 %votes
}
define internal i64 @__warpsim_warp(i32 %op, i32 %mask, i64 %value, i32 %operand, i32 %width,
                                    ptr %file, i32 %line) alwaysinline {
  %call = alloca [8 x i64]
  %next = call {ptr, ptr} @__warpsim_reach_warp(ptr %call, i32 %op, i32 %mask, i64 %value,
                                                i32 %operand, i32 %width, ptr %file, i32 %line)
  call void @warpsim.take({ptr, ptr} %next)
  %result = load i64, ptr %call
  ret i64 %result
})";

// A processor traps at a division by zero, and at the least integer divided by -1. A card does not.
void guard(Editor& editor, const Instruction& made) {
    const bool divides = made.is("udiv") || made.is("sdiv") || made.is("urem") || made.is("srem");
    if (!divides || made.operands[1].is_number()) return;
    const char* pattern =
        made.opcode[0] == 'u'
            ? "  $1.zero = icmp eq $3 $5, 0\n  $1.by = select i1 $1.zero, $3 1, $3 $5\n  $1 = $2 "
              "$3 $4, $1.by\n  $6 = select i1 $1.zero, $3 -1, $3 $1"
            : "  $1.zero = icmp eq $3 $5, 0\n  $1.minus = icmp eq $3 $5, -1\n  $1.odd = or i1 "
              "$1.zero, $1.minus\n  $1.negated = sub $3 0, $4\n"
              "  $1.of = select i1 $1.minus, $3 $1.negated, $3 $4\n  $1.by = select i1 $1.odd, $3 "
              "1, $3 $5\n  $1 = $2 $3 $1.of, $1.by\n  $6 = select i1 $1.zero, $3 -1, $3 $1";
    editor.replace(made.text, fill(pattern, {editor.fresh_name(), made.opcode, made.type->spelling,
                                             made.operands[0].spelling, made.operands[1].spelling,
                                             ir::Scanner(made.text).peek()}));
}

// Leaves out all that only a GPU's compiler knows, and all that was deduced for one thread alone.
std::string retargeted(const std::string& text) {
    std::string result;
    for (const std::string_view line : ir::lines_of(text)) {
        if (line.starts_with("attributes ")) {
            result.append(line.substr(0, line.find('{')))
                .append("{ nounwind null_pointer_is_valid \"probe-stack\"=\"inline-asm\" }");
        } else if (!line.starts_with("target ") && !line.starts_with("    #dbg_") &&
                   !ir::has(line, "call void @llvm.dbg.") && !line.starts_with('$')) {
            int skipped = 0;
            result += with_tokens(line, [&](std::string_view token) {
                skipped = token == "addrspace" ? 4 : skipped;
                if (skipped > 0) {
                    --skipped;
                    return std::string();
                }
                return std::string(token == "contract" || token == "ptx_kernel" ? ""
                                   : token == "addrspacecast"                   ? "bitcast"
                                                                                : token);
            });
        }
        result += '\n';
    }
    return result;
}

// A definition's line from its type on, without what ties it to a linker's group.
std::string without_linkage(std::string_view line) {
    const std::set<std::string_view> words = {"internal",  "private", "linkonce_odr",
                                              "weak_odr",  "weak",    "available_externally",
                                              "dso_local", "hidden",  "protected"};
    const size_t group = line.rfind(" comdat");
    std::string text(line);
    if (group != line.npos && !ir::has(line.substr(group), "\\00")) {
        const size_t start = line[group - 1] == ',' ? group - 1 : group;
        text.erase(start, (line.substr(group + 7).starts_with('(') ? line.find(')', group) + 1
                                                                   : group + 7) -
                              start);
    }
    return with_tokens(text, [&](std::string_view token) {
        return std::string(words.contains(token) ? "" : token);
    });
}

class NativeCode {
public:
    NativeCode(const ir::Module& module, const Link& link)
        : module_(module), link_(link), editor_(module.text) {}

    std::string write() {
        names_["vprintf"] = "__warpsim_print";
        for (const auto& [name, function] : module_.functions) {
            if (function.is_kernel && needs_interpreter(module_, function))
                interpreted_.insert(name);
        }
        for (const auto& [name, variable] : module_.variables) add_variable(variable);
        for (const auto& [name, function] : module_.functions) add_function(function);
        module_.for_each_instruction([&](const ir::Function& /*function*/,
                                         const Instruction& made) { guard(editor_, made); });
        editor_.append(runtime_variables);
        editor_.append(waits);
        editor_.append(fill("$1 = constant [$2 x [4 x ptr]] [$3[4 x ptr] zeroinitializer]",
                            {link_.symbol_table(), std::to_string(entries_ + 1), table_}));
        return retargeted(renamed(editor_.result(), names_));
    }

private:
    void add_entry(std::string_view name, const std::string& addresses) {
        const std::string label = "@warpsim.name." + std::to_string(entries_++);
        editor_.append(fill("$1 = private constant $2", {label, text_constant(name)}));
        table_ += fill("[4 x ptr] [ptr $1, $2], ", {label, addresses});
    }

    // The interpreter uses the same addresses, so that kernels of both kinds can share data.
    void add_symbol(const ir::Symbol& symbol) {
        add_entry(symbol.name, fill("ptr @\"$1\", ptr null, ptr null", {symbol.name}));
        if (link_.exports && !symbol.is_private) {
            editor_.append(fill("@\"$1\" = weak alias i8, ptr @\"$2\"",
                                {Link::exported(symbol.name), symbol.name}));
        }
    }

    // Keeps the device's variables together, with unused room before and after them, so that an
    // overrun does not reach the host's. A section's variables are laid out in the order of the
    // text.
    std::string guarded_section(const std::string& kind) {
        const std::string section = "section \"" + kind + ".warpsim.device\"";
        const auto room = [&](const char* side) {
            return fill("@warpsim.$1.$2$3 = hidden $4 global [65536 x i8] zeroinitializer, $5\n",
                        {side, link_.id, kind, kind == ".tbss" ? "thread_local" : "", section});
        };
        if (sections_.insert(kind).second) {
            editor_.insert_before(module_.text.substr(module_.text.find("\n@")),
                                  "\n" + room("before"));
            editor_.append(room("after"));
        }
        return section;
    }

    void add_variable(const ir::Variable& variable) {
        const std::string name(variable.name);
        if (std::ranges::count(ir::index_names, name) > 0 || name == ir::dynamic_shared_name ||
            name.starts_with(ir::anchor_prefix)) {
            editor_.replace(variable.text, "");
        } else if (!variable.is_defined || variable.is_managed) {
            names_[name] = variable.is_defined ? link_.managed(name) : Link::exported(name);
            editor_.replace(variable.text, fill("@\"$1\" = external global [0 x i8], align $2",
                                                {name, std::to_string(variable.alignment)}));
        } else if (variable.space == Space::shared) {
            // The last word keeps the optimiser from giving each thread a copy of its own.
            editor_.replace(variable.text,
                            fill("@\"$1\" = internal thread_local externally_initialized global $2 "
                                 "undef, $3, align $4",
                                 {name, variable.type->spelling, guarded_section(".tbss"),
                                  std::to_string(std::max<size_t>(variable.alignment, 16))}));
        } else {
            std::string line = replaced(without_linkage(variable.text), " = ", " = internal ");
            line =
                replaced(line, "externally_initialized constant", "externally_initialized global");
            if (const size_t end = line.rfind(", align ");
                end != line.npos && (variable.host_can_set || !variable.is_const)) {
                const bool is_zero =
                    std::string_view(line).substr(0, end).ends_with(" zeroinitializer");
                line.insert(end, ", " + guarded_section(is_zero ? ".bss" : ".data"));
            }
            editor_.replace(variable.text, line);
            add_symbol(variable);
        }
    }

    void add_function(const ir::Function& function) {
        if (!function.is_defined) {
            if (function.name == "__warpsim_barrier" || function.name == "__warpsim_warp")
                editor_.replace(function.text, "");
            if (!ir::is_library_name(function.name))
                names_[std::string(function.name)] = Link::exported(function.name);
            return;
        }
        editor_.replace(function.text,
                        replaced(without_linkage(function.text), "define ", "define internal "));
        if (!function.is_kernel) {
            if (link_.exports || is_pointed_to(function)) add_symbol(function);
        } else if (!interpreted_.contains(function.name)) {
            add_kernel(function);
        }
    }

    // Whether the function's name appears anywhere but in its definition and in calls of it.
    [[nodiscard]] bool is_pointed_to(const ir::Function& function) const {
        for (size_t at = 0;
             (at = module_.text.find("@" + std::string(function.name), at)) != module_.text.npos;) {
            at += function.name.size() + 1;
            if (module_.text[at] != '(') return true;
        }
        return ir::has(function.text, "@\"");
    }

    void add_kernel(const ir::Function& kernel) {
        std::string loads;
        std::string arguments;
        for (size_t i = 0; i < kernel.parameters.size(); ++i) {
            const ir::Value& parameter = kernel.parameters[i];
            const std::string number = std::to_string(i);
            loads += fill(
                "  %place$1 = getelementptr ptr, ptr %list, i64 $1\n  %given$1 = load ptr, ptr "
                "%place$1\n",
                {number});
            arguments += i == 0 ? "" : ", ";
            if (parameter.by_value != nullptr) {
                arguments += fill(
                    "ptr byval($2) align $3 %given$1",
                    {number, parameter.by_value->spelling, std::to_string(parameter.alignment)});
            } else {
                loads += fill("  %value$1 = load $2, ptr %given$1, align 1\n",
                              {number, parameter.type->spelling});
                arguments +=
                    fill("$2 $3 %value$1", {number, parameter.type->spelling, parameter.extension});
            }
        }

        editor_.append(fill(entry_points, {kernel.name, loads, arguments}));
        add_entry(
            kernel.name,
            fill("ptr null, ptr @\"warpsim.block.$1\", ptr @\"warpsim.thread.$1\"", {kernel.name}));
    }

    const ir::Module& module_;
    const Link& link_;
    Editor editor_;
    Renaming names_;
    std::set<std::string_view> interpreted_;  // Kernels.
    std::set<std::string> sections_;
    std::string table_;
    int entries_ = 0;
};

}  // namespace

std::string native_code(const ir::Module& optimised, const Link& link) {
    return NativeCode(optimised, link).write();
}

}  // namespace warpsim::rewrite
