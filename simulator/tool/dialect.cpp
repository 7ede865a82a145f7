#include "dialect.hpp"

#include "translator/files.hpp"
#include "translator/lacks.hpp"
#include "translator/translate.hpp"

namespace warpsim {
namespace {

// nvcc's options that take a value, after a space or an equals sign.
constexpr std::string_view options_with_value =
    "-arch --gpu-architecture -code --gpu-code -gencode --generate-code "
    "-std --std -o --output-file -ccbin -x -rdc --relocatable-device-code "
    "-maxrregcount --maxrregcount -Xptxas --ptxas-options -Xcompiler --compiler-options "
    "-fmad --fmad -ftz --ftz -prec-div --prec-div -prec-sqrt --prec-sqrt "
    "-cudart --cudart --default-stream";

constexpr std::string_view options_without_value =
    "-O -O0 -O1 -O2 -O3 -g -G -w -Wall -m64 -run --run "
    "-lineinfo --generate-line-info -use_fast_math --use_fast_math "
    "--extended-lambda --expt-extended-lambda --expt-relaxed-constexpr "
    "-Wno-deprecated-gpu-targets --resource-usage -res-usage";

// NVIDIA's libraries are not linked. Code that uses one is refused at its own line.
bool is_cuda_library(const std::string& name) {
    return name.starts_with("cuda") || !refusal_of_name(name).empty() ||
           !refusal_of_header(name + ".h").empty();
}

}  // namespace

std::vector<std::string> processor_flags() {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        return {"-mavx2", "-mfma"};
    }
#endif
    return {};
}

bool take_nvcc_option(const std::vector<std::string>& arguments, size_t& at, Options& options) {
    const std::string& argument = arguments[at];
    const size_t equals = argument.find('=');
    const std::string name = argument.substr(0, equals);
    if (is_listed(options_with_value, name)) {
        if (equals == std::string::npos && ++at == arguments.size()) {
            throw InputError("warpsim: " + name + " needs a value");
        }
        if (arguments[at].find("-fopenmp") != std::string::npos) {
            options.host_flags.emplace_back("-fopenmp");
        }
        if (name.ends_with("-fmad")) options.fuses = !arguments[at].ends_with("false");
        return true;
    }
    if (argument.size() > 2 &&
        (argument.starts_with("-l") || argument.starts_with("-L") || argument.starts_with("-U")) &&
        argument != "-lineinfo") {
        if (!argument.starts_with("-l") || !is_cuda_library(argument.substr(2))) {
            options.host_flags.push_back(argument);
        }
        return true;
    }
    options.relaxed_constexpr |= argument == "--expt-relaxed-constexpr";
    return is_listed(options_without_value, argument);
}

std::string wrapper_for_c(const std::string& path,
                          const std::vector<std::string>& include_folders) {
    if (!includes_cuda(path, include_folders)) {
        return "";
    }
    return "#include <cuda_runtime.h>\n#include <math.h>\n#define restrict __restrict__\n"
           "extern \"C\" {\n#include \"" +
           real_path(path) + "\"\n}\n";
}

}  // namespace warpsim
