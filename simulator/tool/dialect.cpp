#include "dialect.hpp"

#include <cstdlib>
#include <sstream>

#include "translator/files.hpp"
#include "translator/lacks.hpp"
#include "translator/translate.hpp"

namespace warpsim {

std::vector<std::string> processor_flags() {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        return {"-mavx2", "-mfma"};
    }
#endif
    return {};
}

bool is_cuda_library(const std::string& name) {
    return is_listed(
        "cuda cudart cudart_static cudadevrt culibos curand curand_static nvToolsExt nvtx3interop "
        "cublas* cufft* cusparse* cusolver* cudnn* nppc* nppi* npps* nccl* nvjpeg* nvrtc* "
        "nvidia-ml",
        name);
}

bool is_toolkit_headers(const std::string& folder) {
    return is_file(folder + "/cuda_runtime_api.h");
}

void hide_toolkit_in_environment() {
    const char* path = std::getenv("CPATH");
    if (path == nullptr) return;
    std::istringstream folders(path);
    std::string kept;
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (!is_toolkit_headers(folder)) kept.append(kept.empty() ? "" : ":").append(folder);
    }
    setenv("CPATH", kept.c_str(), 1);
}

std::string wrapper_for_c(const std::string& path) {
    return "#include <cuda_runtime.h>\n#include <math.h>\n#define restrict __restrict__\n"
           "extern \"C\" {\n#include \"" +
           real_path(path) + "\"\n}\n";
}

}  // namespace warpsim
