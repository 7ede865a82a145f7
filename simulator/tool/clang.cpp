#include "clang.hpp"

#include <cstdlib>
#include <sstream>

#include "rewrite/rewrites.hpp"
#include "dialect.hpp"
#include "installation.hpp"
#include "toolchain.hpp"
#include "translator/files.hpp"
#include "translator/translate.hpp"

namespace warpsim {
namespace {

constexpr int oldest_clang = 15;
constexpr int newest_named_clang = 30;

// The folder of clang's own headers is named after its version.
std::optional<Clang> try_clang(const std::string& program) {
    const Outcome outcome = capture({{program, "-print-resource-dir"}});
    const std::string folder = outcome.output.substr(0, outcome.output.find('\n'));
    const bool serves = outcome.succeeded && std::atoi(folder.c_str() + folder.rfind('/') + 1) >= oldest_clang;
    return serves ? std::optional(Clang{program, folder + "/include"}) : std::nullopt;
}

std::string on_path(const std::string& name) {
    const char* path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "/usr/bin");
    for (std::string folder; name.find('/') == name.npos && std::getline(folders, folder, ':');) {
        if (is_file(folder.append("/").append(name))) return folder;
    }
    return name.find('/') != name.npos && is_file(name) ? name : "";
}

}  // namespace

std::optional<Clang> find_clang() {
    if (const char* chosen = std::getenv("WARPSIM_CLANG"); chosen != nullptr && *chosen != '\0') {
        if (auto clang = on_path(chosen).empty() ? std::nullopt : try_clang(on_path(chosen))) return clang;
        throw InputError(std::string("warpsim: WARPSIM_CLANG is ") + chosen + ", which is not clang 15 or later");
    }
    Command names = {toolchain::clang};
    for (int version = newest_named_clang; version >= oldest_clang; --version) names.push_back("clang++-" + std::to_string(version));
    for (const std::string& name : names + Command{"clang++"}) {
        if (auto clang = on_path(name).empty() ? std::nullopt : try_clang(on_path(name))) return clang;
    }
    return std::nullopt;
}

// What the commands for the two sides have in common.
Command CudaCompiler::front_end(const std::string& file, const TemporaryFolder& folder) const {
    Command command = {clang_.program, "-x", "cuda", "-std=gnu++20", "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes",
        // No CUDA toolkit is used, even if there is one. The version chooses how launches are made.
        "-nocudainc", "-nocudalib", "--cuda-path=/dev/null", "--cuda-gpu-arch=sm_80", "-Xclang", "-target-sdk-version=11.0",
        "-isystem", find_runtime().headers, "-include", "warpsim/device.hpp", "-D__WARPSIM__",
        // This leaves out clang's wrappers, which would let kernels call std::min.
        "-nobuiltininc", "-idirafter", clang_.own_headers, "-U__FLOAT128__", "-U__SIZEOF_FLOAT128__",
        // nvcc takes no advantage of punned types, endless loops or a missing return.
        "-fno-strict-aliasing", "-fno-finite-loops", "-fno-strict-return", "-fno-math-errno", "-fno-stack-protector",
        // Later releases write names that the C++ library cannot turn back into words.
 "-fclang-abi-compat=15",
 "-fdebug-compilation-dir=.", "-fno-color-diagnostics", "-Wno-ignored-attributes", "-Wno-pass-failed", "-Wno-unknown-warning-option", "-Wno-unused-command-line-argument"};
    command.insert(command.end(), std::begin(tolerant_flags), std::end(tolerant_flags));
    command = command + (options_.relaxed_constexpr ? Command{"-D__CUDACC_RELAXED_CONSTEXPR__"} : Command{"-Xclang", "-fno-cuda-host-device-constexpr"});
    if (options_.command != "run") command.emplace_back("-D__WARPSIM_TRACE__");
    for (const std::string& flag : options_.host_flags) {
        if (flag.starts_with("-U") || flag == "-fopenmp") command.push_back(flag);
    }
    const Adaptation adaptation = adapt_for_clang(file, options_.include_folders);
    for (size_t i = 0; i < adaptation.files.size(); ++i) {
        const std::string copy = folder.file("adapted" + std::to_string(i));
        write_file(copy, adaptation.files[i].second);
        command = command + Command{"-Xclang", "-remap-file", "-Xclang", adaptation.files[i].first + ";" + copy};
    }
    if (adaptation.has_own_lerp) {
        write_file(folder.file("lerp.h"), "#define lerp own_lerp\n");
        command = command + Command{"-include", folder.file("lerp.h")};
    }
    return command + user_flags(options_) + Command{file};
}

Command CudaCompiler::compile_file(const std::string& file, const std::string& object) {
    const TemporaryFolder folder;
    const bool traced = options_.command != "run";
    const auto saved = [&](const char* name, const std::string& text) {
        write_file(folder.file(name), text);
        return folder.file(name);
    };
    const Command common = front_end(file, folder);
    Command device_side = common + Command{"--cuda-device-only", "-O3", "-g", "--cuda-noopt-device-debug", "-fno-discard-value-names",
        "-U__CUDA_ARCH__", "-D__CUDA_ARCH__=900", options_.fuses ? "-ffp-contract=fast" : "-ffp-contract=off", "-o", folder.file("device.ll")};
    if (!options_.depfile.empty()) device_side = device_side + Command{"-MD", "-MF", options_.depfile, "-MQ", object};
    // Given any file as the device's binary, clang writes the code that registers the kernels.
    const char* host_level = traced ? "-O0" : "-O2";
    compile({device_side, common + Command{"--cuda-host-only", host_level, "-gline-tables-only", "-ffp-contract=off", "-fPIE",
                 "-Xclang", "-fcuda-include-gpubinary", "-Xclang", saved("binary", ""), "-o", folder.file("host.ll")}});

    const std::string written = rewrite::before_optimising(read_source(folder.file("device.ll")));
    compile({{clang_.program, "-cc1", "-triple", "nvptx64-nvidia-cuda", "-O3", "-w", "-emit-llvm", "-x", "ir", saved("written.ll", written), "-o", folder.file("optimised.ll")}});
    const std::string optimised = rewrite::after_optimising(read_source(folder.file("optimised.ll")));
    const std::string host = read_source(folder.file("host.ll"));
    const ir::Module module(optimised);
    if (const std::string errors = rewrite::refusals(ir::Module(written), module, host); !errors.empty()) report_compilation({false, errors});
    definitions_.add(module);

    const rewrite::Link link{std::to_string(files_++), traced, traced || options_.files.size() > 1};
    const auto finish = [&](const char* level, const std::string& source, const std::string& output) {
        return Command{clang_.program, "-x", "ir", level, "-fPIE", "-w", "-c", source, "-o", output};
    };
    std::vector<Command> last = {finish(host_level, saved("host.ll", rewrite::host_side(host, module, traced ? rewrite::after_optimising(written) : "", link)), object)};
    if (!traced) last.push_back(finish("-O3", saved("native.ll", rewrite::native_code(module, link)), object + ".o") + processor_flags());
    compile(last);
    return traced ? Command{object} : Command{object, object + ".o"};
}

void CudaCompiler::require_definitions() const {
    if (const std::string errors = definitions_.missing(); !errors.empty()) report_compilation({false, errors});
}

}  // namespace warpsim
