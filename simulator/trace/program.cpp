#include "program.hpp"

#include <cxxabi.h>
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <gelf.h>
#include <link.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <warpsim/moved_sources.hpp>

namespace warpsim::trace {
namespace {

bool has_any(const std::string& text, std::initializer_list<const char*> parts) {
    return std::ranges::any_of(
        parts, [&](const char* part) { return text.find(part) != std::string::npos; });
}

bool is_library(const std::string& file) {
    return file.starts_with("/usr/include/") || file.starts_with("/usr/lib/") ||
           has_any(file, {"/include/c++/", "/include/warpsim/", "/include/cooperative_groups",
                          "/include/cuda_pipeline"});
}

// From and to. Never destroyed, because the report is made as the program exits.
std::vector<std::pair<std::string, std::string>>& moved_folders() {
    static auto* const folders = new std::vector<std::pair<std::string, std::string>>;
    return *folders;
}

}  // namespace

std::string current_path_of(const std::string& file) {
    for (const auto& [from, to] : moved_folders()) {
        if (file.starts_with(from)) {
            return to + file.substr(from.size());
        }
    }
    return file;
}

std::string plain_name(std::string name) {
    while (name.starts_with('(') && name.ends_with(')') && !name.starts_with("(anonymous")) {
        name = name.substr(1, name.size() - 2);
    }
    // The last word that is outside all brackets.
    std::string word;
    int depth = 0;
    bool in_word = false;
    for (const char c : name) {
        depth += c == '<' || c == '(' || c == '[' || c == '{' ? 1 : 0;
        const bool letter = depth == 0 && (std::isalnum(c & 0xff) != 0 || c == '_' || (c & 0x80));
        if (letter) {
            word.resize(in_word ? word.size() : 0);
            word += c;
        }
        in_word = letter;
        depth -= depth > 0 && (c == '>' || c == ')' || c == ']' || c == '}') ? 1 : 0;
    }
    return word;
}

std::string plain_name_of_symbol(const std::string& symbol) {
    char* text = symbol.starts_with("_Z")
                     ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)
                     : nullptr;
    std::string name = plain_name(text != nullptr ? text : symbol);
    std::free(text);
    return name;
}

Program::Program() {
    dl_phdr_info self{};
    dl_iterate_phdr(
        [](dl_phdr_info* first, size_t /*size*/, void* out) {
            *static_cast<dl_phdr_info*>(out) = *first;
            return 1;
        },
        &self);
    bias_ = self.dlpi_addr;
    for (int i = 0; i < self.dlpi_phnum; ++i) {
        const auto& segment = self.dlpi_phdr[i];
        if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) == 0) {
            start_ = start_ != 0 ? start_ : bias_ + segment.p_vaddr;
            read_only_ = bias_ + segment.p_vaddr + segment.p_memsz - start_;
            code_bytes_ = (segment.p_flags & PF_X) != 0 ? read_only_ : code_bytes_;
        }
    }
    // Only the pages that are used take up memory.
    code_ = static_cast<Code*>(std::calloc(code_bytes_ / 4 + 1, sizeof(Code)));

    const int file = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
    read_symbols(file);
    dwarf_ = dwarf_begin(file, DWARF_C_READ);
    if (code_ == nullptr || dwarf_ == nullptr || functions_.empty()) {
        throw std::runtime_error("cannot read this program's symbols and lines; was it stripped?");
    }
}

// The file stays mapped, because the names of the functions point into it.
void Program::read_symbols(int file) {
    elf_version(EV_CURRENT);
    Elf* elf = elf_begin(file, ELF_C_READ_MMAP, nullptr);
    for (Elf_Scn* table = nullptr; (table = elf_nextscn(elf, table)) != nullptr;) {
        GElf_Shdr header;
        if (gelf_getshdr(table, &header) == nullptr || header.sh_type != SHT_SYMTAB) {
            continue;
        }
        Elf_Data* data = elf_getdata(table, nullptr);
        GElf_Sym symbol;
        for (int i = 0; gelf_getsym(data, i, &symbol) != nullptr; ++i) {
            GElf_Shdr home;
            if (symbol.st_size == 0 || symbol.st_shndx == SHN_UNDEF ||
                gelf_getshdr(elf_getscn(elf, symbol.st_shndx), &home) == nullptr) {
                continue;
            }
            const char* name = elf_strptr(elf, header.sh_link, symbol.st_name);
            const int type = GELF_ST_TYPE(symbol.st_info);
            if (type == STT_FUNC) {
                functions_[bias_ + symbol.st_value - start_] = name;
            } else if (type == STT_OBJECT || type == STT_TLS) {
                variables_.push_back({name, symbol.st_value + (type == STT_TLS ? 0 : bias_),
                                      symbol.st_size, type == STT_TLS,
                                      (home.sh_flags & SHF_WRITE) != 0});
            }
        }
    }
}

Pc Program::function_start(Pc pc) const {
    const auto after = functions_.upper_bound(pc);
    return after == functions_.begin() ? 0 : std::prev(after)->first;
}

std::string Program::symbol_at(Pc pc) const {
    const auto found = functions_.find(function_start(pc));
    return found != functions_.end() ? found->second : "";
}

LineId Program::line_id(const std::string& file, int line) {
    const auto [place, is_new] = line_ids_.try_emplace({file, line}, lines_.size());
    if (is_new) {
        lines_.push_back({current_path_of(file), line});
    }
    return place->second;
}

LineId Program::look_up_line(Pc pc) {
    const Dwarf_Addr call = file_address(pc) - 1;
    Dwarf_Die unit;
    Dwarf_Line* entry =
        dwarf_addrdie(dwarf_, call, &unit) != nullptr ? dwarf_getsrc_die(&unit, call) : nullptr;
    const char* path = entry != nullptr ? dwarf_linesrc(entry, nullptr, nullptr) : nullptr;
    std::string file = path != nullptr ? path : "?";
    int number = 0;
    if (path != nullptr) {
        dwarf_lineno(entry, &number);
        Dwarf_Attribute attribute;
        const char* folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
        const std::string prefix = std::string(folder != nullptr ? folder : "") + "/";
        if (relative_paths_ && file.starts_with(prefix) && !is_library(file)) {
            file.erase(0, prefix.size());
        }
    }
    return code(pc).line = line_id(file, number);
}

Role Program::look_up_role(Pc pc) {
    const std::string symbol = symbol_at(pc);
    Role role = is_library(line(line_at(pc)).file) ? Role::library : Role::user;
    // As mangled: a constructor or an operator= that takes a reference to a class named before.
    if (has_any(symbol, {"C1ERKS", "C2ERKS", "C1EOS", "C2EOS", "aSERKS", "aSEOS"}) &&
        symbol.ends_with('_')) {
        role = Role::copy;
        code(pc).alignment = std::min(alignment_of_this(pc), 16);
    } else if (role == Role::library) {
        const std::string name = plain_name_of_symbol(symbol);
        const bool has_dimensions = name.find('D') != std::string::npos;
        role = has_dimensions && name.starts_with("tex")    ? Role::texture
               : has_dimensions && name.starts_with("surf") ? Role::surface
                                                            : role;
    }
    return code(pc).role = role;
}

}  // namespace warpsim::trace

void warpsim::move_sources(const char* from, const char* to) {
    trace::moved_folders().emplace_back(std::string(from) + "/", std::string(to) + "/");
}
