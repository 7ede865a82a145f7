#include "notes.hpp"

#include <fstream>

namespace warpsim {
namespace {

// Each note is a line of text, which begins with one of these.
constexpr std::string_view traced_note = "warpsim.traced ";      // FILE
constexpr std::string_view untraced_note = "warpsim.untraced ";  // FILE
constexpr std::string_view defines_note = "warpsim.defines ";    // SYMBOL
constexpr std::string_view needs_note = "warpsim.needs ";        // SYMBOL ERROR

// Only nvcc's own objects have a section of this name. A program lists its sections' names.
constexpr std::string_view section_of_nvcc("__nv_module_id\0", 15);

std::string note(std::string_view kind, const std::string& text) {
    std::string statement = ".byte 10";
    for (const unsigned char byte : std::string(kind) + text + "\n")
        statement.append(",").append(std::to_string(byte));
    return statement + ";";
}

// Unlike the name, this needs no quotes.
std::string symbol_for(const std::string& name) {
    return "warpsim.device." + std::to_string(std::hash<std::string>()(name));
}

}  // namespace

std::string notes_for(const std::string& file, bool traced,
                      const rewrite::Definitions& definitions) {
    std::string text =
        ".pushsection .warpsim.notes;" + note(traced ? traced_note : untraced_note, file);
    // Traced device code is only text to the linker. The symbols make it fetch a definition from a
    // library all the same.
    for (const std::string& name : definitions.defined) {
        const std::string symbol = symbol_for(name);
        text.append(note(defines_note, symbol)).append(".weak " + symbol).append(";" + symbol);
        text.append("=0;");
    }
    for (const auto& [name, error] : definitions.needed) {
        const std::string symbol = symbol_for(name);
        text.append(note(needs_note, (symbol + " ").append(error))).append(".globl " + symbol);
        text.append(";");
    }
    return text + ".popsection";
}

std::string errors_in_notes(const std::string& program, bool traced) {
    const std::string_view stale_note = traced ? untraced_note : traced_note;
    std::string stale;
    rewrite::Definitions all;
    std::ifstream in(program, std::ios::binary);
    for (std::string line; std::getline(in, line);) {
        if (line.starts_with(stale_note)) {
            stale.append(line, stale_note.size())
                .append(traced ? ": error: its object file was compiled without tracing"
                               : ": error: its object file was compiled for tracing")
                .append("; compile everything again, as `make -B` does\n");
        } else if (line.starts_with(defines_note)) {
            all.defined.insert(line.substr(defines_note.size()));
        } else if (line.starts_with(needs_note)) {
            const size_t space = line.find(' ', needs_note.size());
            all.needed.emplace(line.substr(needs_note.size(), space - needs_note.size()),
                               line.substr(space + 1) + "\n");
        } else if (line.find(section_of_nvcc) != line.npos) {
            stale +=
                "warpsim: error: an object file or a library was compiled by the real nvcc; "
                "compile everything again, as `make -B` does\n";
        }
    }
    std::string missing;
    for (const auto& [symbol, error] : all.needed)
        missing += all.defined.contains(symbol) ? "" : error;
    return stale.empty() ? missing : stale;
}

}  // namespace warpsim
