#include "compile.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "dialect.hpp"
#include "installation.hpp"
#include "notes.hpp"
#include "source_names.hpp"
#include "toolchain.hpp"
#include "translator/files.hpp"
#include "translator/lacks.hpp"
#include "translator/translate.hpp"

namespace warpsim {
namespace {

// For both C and C++, and for any compiler.
Command plain_flags(const Options& options) {
    return {options.traces ? "-O1" : "-O3", "-D__WARPSIM__", "-isystem", find_runtime().headers};
}

// Programs from elsewhere pun types freely, hence -fno-strict-aliasing.
Command cpp_flags(const Options& options) {
    Command flags =
        plain_flags(options) +
        Command{"-x",       "c++",        "-std=gnu++20",          "-fno-strict-aliasing",
                "-pthread", "-idirafter", toolchain::boost_headers};
    flags.insert(flags.end(), std::begin(tolerant_flags), std::end(tolerant_flags));
    return flags + processor_flags();
}

Command host_compiler() {
    Command command = {find_compiler()};
    command.insert(command.end(), std::begin(toolchain::kernel_flags),
                   std::end(toolchain::kernel_flags));
    return command;
}

// Whether the user has asked for something that only the host's own compiler can give.
bool needs_host_compiler(const Options& options) {
    const auto is_special = [](const std::string& flag) {
        return is_listed("-fsanitize* -flto* -fprofile* --coverage -pg", flag);
    };
    return std::getenv("WARPSIM_CXX") != nullptr || options.uses_openmp ||
           std::ranges::any_of(options.host_flags, is_special);
}

// As with nvcc, CUDA's names come before a header that the user's -include gives.
Command cuda_compiler(const Options& options) {
    return host_compiler() + cpp_flags(options) + Command{"-include", "warpsim/device.hpp"} +
           user_flags(options);
}

}  // namespace

Language language_of(const std::string& file, const Options& options) {
    if (is_for_linker(file)) return Language::compiled;
    const std::string name = options.language.empty()
                                 ? file.substr(std::min(file.rfind('.'), file.size()))
                                 : "." + options.language;
    if (name == ".cu") return Language::cuda;
    if (name == ".c") return Language::c;
    if (name == ".cpp" || name == ".cc" || name == ".cxx" || name == ".c++") return Language::cpp;
    throw InputError(
        "warpsim: " + file + " is not a .cu, .cpp, .cc, .cxx or .c file, nor a .o, .a or .so file" +
        (options.command == "nvcc" ? "" : "; the program's own arguments go after --"));
}

std::vector<std::string> sources_of(const Options& options) {
    std::vector<std::string> sources;
    for (const std::string& file : options.files) {
        real_path(file);  // Throws if there is no such file.
        if (language_of(file, options) != Language::compiled) sources.push_back(file);
    }
    return sources;
}

std::string preprocess(const std::string& file, const Command& flags, const Options& options) {
    const Language language = language_of(file, options);
    const bool is_c = language == Language::c && !includes_cuda(file, options.include_folders);
    const Command compiler =
        language == Language::cuda
            ? cuda_compiler(options)
            : host_compiler() +
                  (is_c ? plain_flags(options) + Command{"-x", "c"} : cpp_flags(options)) +
                  user_flags(options) + options.host_flags;
    const TemporaryFolder folder;
    compile({compiler + flags + Command{"-w", file, "-o", folder.file("text")}});
    return read_source(folder.file("text"));
}

Compiler::Compiler(const Options& options) : options_(options) {
    for (const std::string& file : sources_of(options))
        has_cuda_ |= language_of(file, options) == Language::cuda;
    if (!sources_of(options).empty())
        clang_ = has_cuda_ && options.traces ? require_clang() : find_clang();
}

Command Compiler::compile_source(const std::string& file) {
    const std::string object = folder_.file(std::to_string(objects_++) + ".o");
    if (language_of(file, options_) != Language::cuda) {
        compile_host_file(file, object);
    } else if (clang_) {
        return CudaCompiler(*clang_, options_).compile_file(file, object);
    } else {
        compile_translated(file, object);
    }
    return {object};
}

// Objects of .cu files go first, because of several copies of an inline function the linker keeps
// the first, and a plain copy would launch a kernel that is not traced.
Command Compiler::compile_all() {
    Command of_cuda;
    Command others;
    for (const std::string& file : sources_of(options_)) {
        Command& objects = language_of(file, options_) == Language::cuda ? of_cuda : others;
        objects = objects + compile_source(file);
    }
    return of_cuda + others;
}

void Compiler::say_if_translated() const {
    if (!has_cuda_ || clang_ || is_clang_off()) return;
    std::fprintf(stderr,
                 "warpsim: without %s, the program is compiled as plain C++. Invalid CUDA is not "
                 "refused, and some results differ from a GPU's.\n",
                 clang_advice);
}

// A .cpp or a .c file. The host's mistakes can be placed only in code from clang. But the file was
// written for another compiler, so if clang refuses it, that one has the last word.
void Compiler::compile_host_file(const std::string& file, const std::string& object) const {
    const bool uses_cuda = includes_cuda(file, options_.include_folders);
    Command flags;
    if (language_of(file, options_) == Language::cpp) {
        flags = cpp_flags(options_) + Command{file};
    } else if (uses_cuda) {
        flags = cpp_flags(options_) +
                Command{"-fpermissive", "-w", folder_.write("wrapper.cpp", wrapper_for_c(file))};
    } else {
        flags = plain_flags(options_) + Command{"-x", "c", file};
    }
    flags = flags + user_flags(options_) + options_.host_flags;
    if (clang_ && (uses_cuda || options_.traces) && !needs_host_compiler(options_) &&
        CudaCompiler(*clang_, options_).compile_host_file(file, flags, object))
        return;
    compile({host_compiler() + flags + Command{"-c", "-o", object}});
}

void Compiler::compile_translated(const std::string& file, const std::string& object) const {
    const std::string translation = object + ".cpp";
    const bool is_whole_program = options_.goal == Goal::program;
    translate(file, translation, options_.include_folders,
              is_whole_program ? options_.files : Command{});
    const std::string notes =
        folder_.write("notes.h", "asm(\"" + notes_for(file, false, {}) + "\");\n");
    compile(
        {cuda_compiler(options_) + Command{"-include", notes, "-c", translation, "-o", object}});
}

}  // namespace warpsim
