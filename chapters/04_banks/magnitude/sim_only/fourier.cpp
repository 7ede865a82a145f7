#include <kiss_fft.h>

#include <algorithm>
#include <memory>
#include <new>

#include "chapters/04_banks/magnitude/problem.hpp"
#include "common/base/parallel.hpp"
#include "common/io/progress.hpp"

namespace banks::magnitude {
namespace {

// Transforms `count` lines that start `gap` apart, each of `length` values that lie `stride` apart.
void transform_lines(const char* what, float2* values, int count, int gap, int length, int stride) {
    const std::unique_ptr<kiss_fft_state, void (*)(void*)> plan(
        kiss_fft_alloc(length, 0, nullptr, nullptr), kiss_fft_free);
    if (!plan) {
        throw std::bad_alloc();
    }
    // A length with a large prime factor is slow, so there may be progress to show.
    constexpr int batch = 256;
    Progress progress(what, count);
    for (int first = 0; first < count; first += batch) {
        progress.advance(first);
        parallel_for(std::min(batch, count - first), 32UL * length, [&](int line) {
            float2* start = values + (first + line) * gap;
            std::vector<kiss_fft_cpx> in(length);
            std::vector<kiss_fft_cpx> out(length);
            for (int i = 0; i < length; ++i) {
                in[i] = {start[i * stride].x, start[i * stride].y};
            }
            kiss_fft(plan.get(), in.data(), out.data());
            for (int i = 0; i < length; ++i) {
                start[i * stride] = {out[i].r, out[i].i};
            }
        });
    }
}

}  // namespace

void fourier_transform(std::vector<float2>& values, Extent size) {
    transform_lines("FFT of rows", values.data(), size.height, size.width, size.width, 1);
    transform_lines("FFT of columns", values.data(), size.width, 1, size.height, size.width);
}

}  // namespace banks::magnitude
