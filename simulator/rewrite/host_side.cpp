// The host's side of a .cu file. Its IR can hold anything that C++ can, so it is edited line by
// line and not read as a module.

#include "editor.hpp"
#include "ir/debug_info.hpp"
#include "ir/scanner.hpp"
#include "rewrites.hpp"

namespace warpsim::rewrite {
namespace {

// The host's variable of a device variable's name stays private, so that two files may each have
// one of that name. An alias lets a third file declare it `extern`.
void edit_shadow(Editor& editor, std::string_view line, const ir::Variable& variable,
                 const Link& link, Renaming& names) {
    const auto add_alias = [&](const std::string& name) {
        editor.append(fill("@\"$1\" = weak alias i8, ptr @\"$2\"", {name, variable.name}));
    };
    if (variable.is_managed && !link.traced) add_alias(link.managed(variable.name));
    if (link.exports && !variable.is_private) {
        if (variable.is_managed) add_alias(Link::exported(variable.name));
        const std::string name(variable.name);
        names[name] = name + ".shadow";
        names[name + ".alias"] = name;
        add_alias(name + ".alias");
    }
    // Pages of its own let the tracer notice when the host uses it.
    if (link.traced && !variable.is_managed && ir::has(line, " = internal global ")) {
        editor.replace(line.substr(line.rfind(", align ")),
                       ", section \".bss.warpsim\", align 65536");
        editor.append(
            "@warpsim.shadows.end = internal global i8 0, section \".bss.warpsim\", align 65536");
    }
}

bool may_use_memory(std::string_view line) {
    ir::Scanner in(line);
    if (in.peek().starts_with('%')) in.take(), in.take();
    const std::string_view opcode = in.take();
    return opcode == "load" || opcode == "store" || opcode == "call" || opcode == "invoke";
}

}  // namespace

std::string host_side(const std::string& host, const ir::Module& optimised,
                      const std::string& written, const Link& link) {
    const ir::DebugInfo debug(host);
    const std::vector<std::string_view> lines = ir::lines_of(host);
    Editor editor(host);
    Renaming names;
    std::map<std::string, std::string> files;
    for (size_t i = 0; i < lines.size(); ++i) {
        const std::string_view line = lines[i];
        if (line.starts_with('@') && ir::has(line, " = internal ")) {
            const auto found = optimised.variables.find(ir::bare(ir::Scanner(line).peek()));
            if (found != optimised.variables.end() && found->second.host_can_set)
                edit_shadow(editor, line, found->second, link, names);
        }
        // The file is registered before any constructor of the user's can launch a kernel.
        if (constexpr std::string_view entry = "i32 65535, ptr @__cuda_module_ctor";
            line.starts_with("@llvm.global_ctors") && ir::has(line, entry)) {
            editor.replace(line, replaced(line, entry, "i32 101, ptr @__cuda_module_ctor"));
        }
        if (line.starts_with("@__cuda_fatbin_wrapper ")) {
            editor.replace(line, fill("@__cuda_fatbin_wrapper = internal constant [3 x ptr] [ptr "
                                      "@warpsim.written, ptr @warpsim.optimised, ptr $1]",
                                      {link.traced ? "null" : link.symbol_table()}));
        }
        if (!line.starts_with("  ") || !may_use_memory(line) ||
            !(link.traced || ir::has(line, "@__cudaPushCallConfiguration(")))
            continue;
        const ir::SourceLine place =
            debug.line_at(ir::debug_entry_of(ir::has(line, " invoke ") ? lines[i + 1] : line));
        if (place.line == 0) continue;
        const auto [file, is_new] =
            files.try_emplace(place.file, "@warpsim.file." + std::to_string(files.size()));
        if (is_new)
            editor.append(
                fill("$1 = private constant $2", {file->second, text_constant(place.file)}));
        editor.append(fill("$1.$2 = private constant {ptr, i32} {ptr $1, i32 $2}",
                           {file->second, std::to_string(place.line)}));
        editor.insert_before(line, fill("  store volatile ptr $1.$2, ptr @__warpsim_site\n",
                                        {file->second, std::to_string(place.line)}));
    }
    if (link.traced) names["__cudaRegisterFatBinary"] = "__warpsim_register_traced";
    editor.append("@__warpsim_site = external thread_local(initialexec) global ptr");
    if (!link.traced) editor.append(link.symbol_table() + " = external constant i8");
    return renamed(editor.result(), names) +
           fill(
               "@warpsim.written = private constant $1\n@warpsim.optimised = private constant $2\n",
               {text_constant(written), text_constant(optimised.text)});
}

}  // namespace warpsim::rewrite
