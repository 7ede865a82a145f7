// Makes the host's code tell the runtime what it is doing: the line that it is at, whether it will
// look at the status that a call returns and, if it is traced, the memory that it uses. The host's
// IR can hold anything that C++ can, so it is edited line by line and not read as a module.

#include "editor.hpp"
#include "ir/debug_info.hpp"
#include "ir/scanner.hpp"
#include "rewrites.hpp"

namespace warpsim::rewrite {
namespace {

// One instruction.
struct HostLine {
    std::string_view text;
    std::string_view result = {};
    std::string_view opcode = {};
    std::string_view callee = {};  // Empty for a call through a pointer.
    // The operands of a load or a store, or the arguments of a call, each with its type.
    std::vector<std::string_view> parts = {};
    int location = -1;

    [[nodiscard]] bool is_call() const { return opcode == "call" || opcode == "invoke"; }
    [[nodiscard]] bool is_access() const { return opcode == "load" || opcode == "store"; }
};

// Splits at the commas outside brackets, as far as a closing bracket or the end of the line.
std::vector<std::string_view> split_operands(ir::Scanner& in) {
    std::vector<std::string_view> parts;
    for (int depth = 0; depth >= 0 && !in.at_end(); in.take()) {
        const std::string_view first = in.peek();
        for (; !in.at_end() && (depth > 0 || in.peek() != ","); in.take()) {
            const char c = in.peek()[0];
            depth += ir::has("([{<", {&c, 1}) ? 1 : ir::has(")]}>", {&c, 1}) ? -1 : 0;
            if (depth < 0) break;
        }
        parts.push_back(in.since(first));
    }
    return parts;
}

HostLine read_host_line(std::string_view text) {
    HostLine line{text};
    ir::Scanner in(text);
    if (in.peek().starts_with('%')) line.result = in.take(), in.take();
    line.opcode = in.take();
    if (line.is_call()) {
        std::string_view name;
        do {
            name = in.take();
        } while (!in.at_end() && !(in.peek() == "(" && ir::has("@%", name.substr(0, 1))));
        if (name.starts_with('@')) line.callee = ir::bare(name);
        in.take();
    }
    if (line.is_call() || line.is_access()) line.parts = split_operands(in);
    line.location = ir::debug_entry_of(text);
    return line;
}

// "ptr noundef align 4 %5" becomes "%5". Empty if the value is no pointer, or is null.
std::string_view pointer_in(std::string_view part) {
    if (!part.starts_with("ptr ") || ir::has(part, "addrspace")) return "";
    if (const size_t at = part.find("getelementptr"); at != part.npos)
        return part.substr(at, part.rfind(')') + 1 - at);
    const size_t at = part.find_first_of("%@");
    return at != part.npos && !ir::has(part, "(%") ? ir::Scanner(part.substr(at)).peek() : "";
}

struct HostFunction {
    std::string_view name;
    std::vector<HostLine> lines = {};
    std::set<std::string_view> variables = {};               // The results of its allocas.
    std::map<std::string, size_t, std::less<>> labels = {};  // The line at which each block begins.

    // Whether the line branches to the earlier one, or to a place before that.
    [[nodiscard]] bool leads_back(const HostLine& line, const HostLine& earlier) const {
        for (ir::Scanner in(line.text); line.opcode == "br" && !in.at_end(); in.take()) {
            const auto found = labels.find(in.peek());
            if (found != labels.end() && &lines[found->second] <= &earlier) return true;
        }
        return false;
    }

    [[nodiscard]] std::vector<const HostLine*> users_of(std::string_view value) const {
        std::vector<const HostLine*> users;
        for (const HostLine& line : lines) {
            if (line.result == value || !ir::has(line.text, value) ||
                line.callee.starts_with("llvm.lifetime"))
                continue;
            ir::Scanner in(line.text);
            while (!in.at_end() && in.peek() != value) in.take();
            if (!in.at_end()) users.push_back(&line);
        }
        return users;
    }
};

enum class Fate { read, dropped, returned };

// Whether the variable is set again, or ends, before anything reads it. In doubt, it is read.
bool is_never_read(const HostFunction& function, const HostLine& store) {
    const std::string_view variable = pointer_in(store.parts[1]);
    if (!function.variables.contains(variable)) return false;
    const HostLine* next = nullptr;
    bool has_load = false;
    for (const HostLine* user : function.users_of(variable)) {
        if (!user->is_access() || pointer_in(user->parts[1]) != variable) return false;
        has_load |= user->opcode == "load";
        if (next == nullptr && user > &store) next = user;
    }
    if (!has_load) return true;
    if (next == nullptr) {
        return std::none_of(&store, &function.lines.back() + 1,
                            [&](const HostLine& line) { return function.leads_back(line, store); });
    }
    return next->opcode == "store" && std::none_of(&store, next, [](const HostLine& line) {
               return line.opcode == "br" || line.opcode == "switch";
           });
}

Fate fate_of_status(const HostFunction& function, const HostLine& call) {
    const std::vector<const HostLine*> users = function.users_of(call.result);
    if (users.size() != 1) return users.empty() ? Fate::dropped : Fate::read;
    if (users[0]->opcode == "ret") return Fate::returned;
    return users[0]->opcode == "store" && is_never_read(function, *users[0]) ? Fate::dropped
                                                                             : Fate::read;
}

// The second argument of __warpsim_host_uses; see trace/host_checker.hpp.
constexpr const char* reads = "0";
constexpr const char* writes = "1";
constexpr const char* polls = "2";

// What the C and C++ libraries do to the memory that they are given.
struct LibraryUse {
    std::string_view prefix;
    size_t pointer;
    const char* use;
    size_t size = 0;  // The argument that holds it. With 0, only the first byte is checked.
};
constexpr LibraryUse library_uses[] = {
    {"llvm.memcpy.", 0, writes, 2},
    {"llvm.memcpy.", 1, reads, 2},
    {"llvm.memmove.", 0, writes, 2},
    {"llvm.memmove.", 1, reads, 2},
    {"llvm.memset.", 0, writes, 2},
    {"memcmp(", 0, reads, 2},
    {"memcmp(", 1, reads, 2},
    {"fwrite(", 0, reads},
    {"fread(", 0, writes},
    {"puts(", 0, reads},
    {"strcmp(", 0, reads},
    {"strcmp(", 1, reads},
    {"qsort(", 0, writes},
    {"free(", 0, writes},
    {"_Zdl", 0, writes},
    {"_Zda", 0, writes},                                                     // delete
    {"_ZNSo5writeE", 1, reads},                                              // ostream::write
    {"_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc", 1, reads}};  // ostream << text

class HostSites {
public:
    HostSites(const std::string& host, bool traced, const std::string& headers)
        : debug_(host), editor_(host), traced_(traced), headers_(headers) {
        for (const std::string_view text : ir::lines_of(host)) read(text);
    }

    std::string write() {
        // A function that returns a status of CUDA's counts as one of CUDA's.
        for (size_t known = -1; std::exchange(known, wrappers_.size()) != wrappers_.size();) {
            for (const HostFunction& function : functions_) {
                for (const HostLine& line : function.lines) {
                    if (returns_status(line) && fate_of_status(function, line) == Fate::returned)
                        wrappers_.insert(function.name);
                }
            }
        }
        for (const HostFunction& function : functions_) edit(function);
        editor_.append("@__warpsim_site = external thread_local(initialexec) global ptr");
        editor_.append("declare void @__warpsim_host_uses(ptr, i32, i64) nounwind");
        return editor_.result();
    }

private:
    void read(std::string_view text) {
        if (text.starts_with("define ")) {
            functions_.push_back({ir::bare(ir::Scanner(text.substr(text.find('@'))).peek())});
        } else if (text.starts_with("@.str") && ir::has(text, "%s") && !ir::has(text, "%p")) {
            text_formats_.insert(ir::Scanner(text).peek());
        } else if (ir::has(text, "; preds = ") && !text.starts_with('@')) {
            functions_.back().labels["%" + std::string(ir::Scanner(text).peek())] =
                functions_.back().lines.size();
        } else if (text.starts_with("          to label")) {
            functions_.back().lines.back().location = ir::debug_entry_of(text);
        } else if (text.starts_with("  ") && !text.starts_with("    #dbg_") &&
                   !ir::has(text, "@llvm.dbg.")) {
            const HostLine& line = functions_.back().lines.emplace_back(read_host_line(text));
            if (line.opcode == "alloca") functions_.back().variables.insert(line.result);
        }
    }

    [[nodiscard]] bool returns_status(const HostLine& line) const {
        if (line.result.empty() || !ir::has(line.callee, "cu"))
            return !line.result.empty() && wrappers_.contains(line.callee);
        const std::string name = ir::plain_name(line.callee);
        return name.starts_with("cuda") || name.starts_with("curand") ||
               wrappers_.contains(line.callee);
    }

    // What a library does belongs to the user's line that called it.
    [[nodiscard]] ir::SourceLine users_line(const HostLine& line) const {
        ir::SourceLine place = debug_.line_at(line.location);
        if (place.file.starts_with(headers_) || place.file.starts_with("/usr/include/")) return {};
        return place;
    }

    std::string constant(const std::string& value) {
        const auto [known, is_new] =
            constants_.try_emplace(value, "@warpsim.site." + std::to_string(constants_.size()));
        if (is_new) editor_.append(known->second + " = private constant " + value);
        return known->second;
    }

    // A HostSite of device/host_site.hpp.
    std::string site_of(const HostFunction& function, const HostLine& line,
                        const ir::SourceLine& place) {
        const bool has_status = returns_status(line);
        const Fate fate = has_status ? fate_of_status(function, line) : Fate::read;
        if (fate == Fate::returned && function.name != "main") return "%warpsim.caller";
        return constant(
            fill("{{ptr, i32}, ptr, i8} {{ptr, i32} {ptr $1, i32 $2}, ptr $3, i8 $4}",
                 {constant(text_constant(place.file)), std::to_string(place.line),
                  has_status ? constant(text_constant(ir::plain_name(line.callee))) : "null",
                  fate == Fate::dropped ? "1" : "0"}));
    }

    [[nodiscard]] std::string uses_of(const HostFunction& function, const HostLine& line) const {
        std::string calls;
        const auto add = [&](size_t part, const char* use, std::string_view bytes) {
            const std::string_view pointer =
                part < line.parts.size() ? pointer_in(line.parts[part]) : "";
            if (pointer.empty() || function.variables.contains(pointer)) return;
            calls += fill("  call void @__warpsim_host_uses(ptr $1, i32 $2, $3)\n",
                          {pointer, use, bytes});
        };
        if (line.is_access()) {
            ir::Scanner in(line.parts[0]);
            const bool is_signal = in.accept("atomic") + in.accept("volatile") != 0;
            const std::string_view type = in.peek();
            add(1,
                line.opcode == "store" ? writes
                : is_signal            ? polls
                                       : reads,
                type == "i8"                       ? "i64 1"
                : type == "i16"                    ? "i64 2"
                : type == "i32" || type == "float" ? "i64 4"
                                                   : "i64 8");
            return calls;
        }
        const std::string name = std::string(line.callee) + "(";
        for (const LibraryUse& use : library_uses) {
            if (name.starts_with(use.prefix) && use.size < line.parts.size())
                add(use.pointer, use.use, use.size != 0 ? line.parts[use.size] : "i64 1");
        }
        bool prints_text = false;
        for (size_t i = 0; name.ends_with("printf(") && i < line.parts.size(); ++i) {
            if (prints_text) add(i, reads, "i64 1");
            prints_text |= text_formats_.contains(pointer_in(line.parts[i]));
        }
        return calls;
    }

    // Code that is not traced must stay fast, so there only functions that call CUDA are edited.
    void edit(const HostFunction& function) {
        const auto calls_cuda = [&](const HostLine& line) {
            return returns_status(line) || line.callee == "__cudaPushCallConfiguration";
        };
        if (!traced_ && std::ranges::none_of(function.lines, calls_cuda)) return;
        std::vector<std::pair<const HostLine*, std::string>> additions;
        bool has_sites = false;
        for (const HostLine& line : function.lines) {
            const bool counts = line.is_call()
                                    ? traced_ || !line.callee.starts_with("llvm.")
                                    : traced_ && line.is_access() &&
                                          !function.variables.contains(pointer_in(line.parts[1]));
            if (!counts) continue;
            std::string added = traced_ ? uses_of(function, line) : "";
            if (const ir::SourceLine place = users_line(line); place.line != 0) {
                added.insert(0, set_site(site_of(function, line, place)));
                has_sites = true;
            }
            additions.emplace_back(&line, added);
        }
        if (has_sites) {
            editor_.insert_before(function.lines[0].text,
                                  "  %warpsim.caller = load volatile ptr, ptr @__warpsim_site\n");
        }
        for (const auto& [line, added] : additions) editor_.insert_before(line->text, added);
        for (const HostLine& line : function.lines) {
            if (has_sites && (line.opcode == "ret" || line.opcode == "resume"))
                editor_.insert_before(line.text, set_site("%warpsim.caller"));
        }
    }

    static std::string set_site(const std::string& site) {
        return "  store volatile ptr " + site + ", ptr @__warpsim_site\n";
    }

    const ir::DebugInfo debug_;
    Editor editor_;
    const bool traced_;
    const std::string& headers_;
    std::vector<HostFunction> functions_;
    std::set<std::string_view> wrappers_;
    std::set<std::string_view> text_formats_;  // Of printf, whose pointers all lead to text.
    std::map<std::string, std::string> constants_;
};

}  // namespace

std::string with_host_sites(const std::string& host, bool traced, const std::string& headers) {
    return HostSites(host, traced, headers).write();
}

}  // namespace warpsim::rewrite
