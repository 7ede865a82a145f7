#pragma once

// The last error, which belongs to a host thread, and the sticky error, which spoils every call
// until cudaDeviceReset.

#include <warpsim/errors.hpp>

namespace warpsim {

cudaError_t sticky_error();
void set_sticky_error(cudaError_t error);

// Keeps a failure for cudaGetLastError, tells the observer why it happened, and returns it. The
// reason is formatted as by printf. After a newline, a sentence may say how to mend the cause.
__attribute__((format(printf, 2, 3))) cudaError_t fail(cudaError_t error, const char* reason, ...);

// The frame of an API call: `work` runs unless the device has failed.
template <class Work>
cudaError_t api_call(Work work) {
    const cudaError_t sticky = sticky_error();
    return sticky != cudaSuccess ? sticky : work();
}

// An API call that has nothing to do but check its arguments.
inline cudaError_t require(bool valid, const char* reason,
                           cudaError_t otherwise = cudaErrorInvalidValue) {
    return api_call([=] { return valid ? cudaSuccess : fail(otherwise, "%s", reason); });
}

inline cudaError_t no_place_for_answer() {
    return fail(cudaErrorInvalidValue,
                "the pointer for its answer is null\nPass the address of your variable, with &.");
}

// An API call that answers through a pointer.
template <class T>
cudaError_t answer(T* out, const T& value) {
    if (out == nullptr) return no_place_for_answer();
    *out = value;
    return cudaSuccess;
}

// See Observer::sabotages.
inline cudaError_t fail_on_purpose(cudaError_t error) {
    return fail(error, "it was made to fail, as any call can on a card");
}

inline cudaError_t no_such_device(int device) {
    return fail(cudaErrorInvalidDevice, "there is no device %d; the only one is number 0", device);
}

}  // namespace warpsim
