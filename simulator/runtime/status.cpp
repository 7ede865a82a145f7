#include "status.hpp"

#include <atomic>
#include <cstdarg>
#include <cstdio>
#include <warpsim/api.hpp>
#include <warpsim/curand_types.hpp>

#include "observer.hpp"

namespace warpsim {
namespace {

std::atomic<cudaError_t> sticky{cudaSuccess};
thread_local cudaError_t last = cudaSuccess;

struct Description {
    cudaError_t error;
    const char* name;
    const char* text;
};

Description describe(cudaError_t error) {
#define DESCRIPTION(name, number, text) {name, #name, text},
    static constexpr Description all[] = {__WARPSIM_ERRORS(DESCRIPTION)};
#undef DESCRIPTION
    for (const Description& description : all) {
        if (description.error == error) {
            return description;
        }
    }
    return {error, "unrecognized error code", "unrecognized error code"};
}

cudaError_t last_error(bool clears) {
    const cudaError_t error = sticky != cudaSuccess ? sticky.load() : last;
    if (error != cudaSuccess) observer->gives_last_error(clears);
    if (clears) last = cudaSuccess;
    return error;
}

}  // namespace

cudaError_t sticky_error() {
    return sticky;
}

void set_sticky_error(cudaError_t error) {
    sticky = error;
    last = error;
}

cudaError_t fail(cudaError_t error, const char* reason, ...) {
    char text[512];
    va_list values;
    va_start(values, reason);
    std::vsnprintf(text, sizeof text, reason, values);
    va_end(values);
    observer->failed(cudaGetErrorName(error), text);
    return last = error;
}

void explain_failure(const char* status, const char* reason) {
    observer->failed(status, reason);
}

}  // namespace warpsim

cudaError_t cudaPeekAtLastError() {
    return warpsim::last_error(false);
}

cudaError_t cudaGetLastError() {
    return warpsim::last_error(true);
}

const char* cudaGetErrorName(cudaError_t error) {
    return warpsim::describe(error).name;
}

const char* cudaGetErrorString(cudaError_t error) {
    return warpsim::describe(error).text;
}
