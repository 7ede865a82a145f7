#pragma once

#include "chapters/05_stencil/morphology/kernels/loading.cuh"

// The method of van Herk and of Gil and Werman. Neighbouring windows overlap almost wholly. Put a
// line among them: each window is then a stretch that ends at the line and a stretch that starts
// there, and the running minima outward from the line give all of those with one comparison each.
//
//     pixels     a  b  c | d  e | f  g  h        windows of 5, four to a group
//     window 0   a  b  c   d  e                  the core, d e, is common to all
//     window 3             d  e   f  g  h

namespace stencil::morphology {

inline constexpr int own = 16;  // windows a thread

// Blocks of 256 threads on a multiprocessor. A fifth hides more of the wait for loads, but the
// oldest cards have room for only four.
#if __CUDA_ARCH__ >= 800
inline constexpr int resident_blocks = 5;
#else
inline constexpr int resident_blocks = 4;
#endif

// The minimum of words `first` to `end` - 1, which lie `stride` apart. Their number is even.
template <int stride>
__device__ Four least_between(const unsigned* words, int first, int end) {
    Four best;
#pragma unroll 2
    for (int i = first; i < end; i += 2) {
        best = least(best, Four::from(words[i * stride]), Four::from(words[(i + 1) * stride]));
    }
    return best;
}

// The minima of `group` windows in a row, given that of their core. Needs group <= window + 1. A
// minimum of three costs no more than one of two, so the running minima take two steps at a time.
template <int group, int stride>
__device__ void least_around_core(unsigned* results, const unsigned* words, int window, Four core) {
    const auto at = [&](int i) { return Four::from(words[i * stride]); };
    Four from_here[group];  // for odd i, the minimum from i to the end of the core
    from_here[group - 1] = core;
#pragma unroll
    // [outward]
    for (int i = group - 3; i > 0; i -= 2) {
        from_here[i] = least(at(i), at(i + 1), from_here[i + 2]);
    }
    Four beyond_core;
#pragma unroll
    for (int i = 0; i < group; i += 2) {
        if (i > 0) {
            beyond_core = least(beyond_core, at(window + i - 2), at(window + i - 1));
        }
        results[i] = least(at(i), from_here[i + 1], beyond_core).word();
        results[i + 1] = least(from_here[i + 1], beyond_core, at(window + i)).word();
    }
    // [/outward]
}

template <int group, int stride>
__device__ void least_in_groups(unsigned (&results)[own], const unsigned* words, int window) {
#pragma unroll
    for (int first = 0; first < own; first += group) {
        const unsigned* start = words + first * stride;
        least_around_core<group, stride>(results + first, start, window,
                                         least_between<stride>(start, group - 1, window));
    }
}

// results[i] is the minimum of `window` words from word i on.
template <int stride>
__device__ void least_of_windows(unsigned (&results)[own], const unsigned* words, int window) {
    if (window >= 15) {
        least_in_groups<16, stride>(results, words, window);
    } else if (window >= 7) {
        least_in_groups<8, stride>(results, words, window);
    } else if (window >= 3) {
        least_in_groups<4, stride>(results, words, window);
    } else {
#pragma unroll
        for (int i = 0; i < own; ++i) {
            results[i] = words[i * stride];
        }
    }
}

// Calls store(i, pixels) four times, with byte i of all the results.
template <class Store>
__device__ void store_turned(const unsigned (&results)[own], Store store) {
    const uint4 a = turn(make_uint4(results[0], results[1], results[2], results[3]));
    const uint4 b = turn(make_uint4(results[4], results[5], results[6], results[7]));
    const uint4 c = turn(make_uint4(results[8], results[9], results[10], results[11]));
    const uint4 d = turn(make_uint4(results[12], results[13], results[14], results[15]));
    store(0, make_uint4(a.x, b.x, c.x, d.x));
    store(1, make_uint4(a.y, b.y, c.y, d.y));
    store(2, make_uint4(a.z, b.z, c.z, d.z));
    store(3, make_uint4(a.w, b.w, c.w, d.w));
}

// Loads `rows` rows of `width` pixels. Beyond the image's sides they are still to be mended.
template <int width, int threads, int batch>
__device__ void load_tile(uint4* tile, const Pass& pass, int left, int top, int rows) {
    const Source& in = pass.in;
    constexpr int groups = width / 16;
    const Rows mine{static_cast<int>(threadIdx.x) / groups, threads / groups, rows};
    const int group = threadIdx.x % groups;
    const int x = left + 16 * group;
    const auto inside = [&](int row) { return sixteen_inside(in, x, top + row); };
    const auto near_edge = [&](int row) {
        const int y = fold(top + row, in.size.height, in.border);
        return y >= 0 && x >= 0 && x < in.size.width ? sixteen_inside(in, x, y) : uint4{};
    };
    const auto store = [&](int row, uint4 pixels) {
        tile[row * groups + group] = flip(pass, pixels);
    };
    if (is_inside(in, left, top, width, rows)) {
        copy_rows<batch>(mine, inside, store);
    } else {
        copy_rows<4>(mine, near_edge, store);
    }
}

}  // namespace stencil::morphology
