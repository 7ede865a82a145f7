// Large rectangles, by the method of van Herk and of Gil and Werman. Neighbouring windows overlap
// almost wholly. Put a fence among them: each window is then a stretch that ends at the fence and a
// stretch that starts there, and the running minima outward from the fence give all of those with
// one comparison each.
//
//     pixels     a  b  c | d  e | f  g  h        windows of 5, four to a run
//     window 0   a  b  c   d  e                  the core, d e, is common to all
//     window 3             d  e   f  g  h
//
// A block does that down the columns of a tile, turns the result, and does the same along its rows.

#include "chapters/05_stencil/morphology/kernels/packed.cuh"

namespace stencil::morphology {
namespace {

constexpr int own = 16;            // windows a thread
constexpr int loaded_width = 256;  // pixels, with a margin on each side
constexpr int row_words = loaded_width / 4;
constexpr int tile_height = own * tile_threads / row_words;

// After the first pass a word holds one column of four rows. The odd pitch spreads those over
// banks.
constexpr int turned_rows = tile_height / 4;
constexpr int turned_pitch = loaded_width + 1;

__host__ __device__ int margin_for(const Pass& pass) {
    return ceil_div(pass.mask_size.width / 2, 16) * 16;
}

// The minima of `run` windows in a row, whose words lie `stride` apart. Needs run <= window + 1.
template <int run, int stride>
__device__ void least_of_run(unsigned* results, const unsigned* words, int window) {
    const auto at = [&](int i) { return Four::from(words[i * stride]); };
    Four from_here[run];  // the minimum from i to the end of the core
    for (int i = run - 1; i < window; i += 2) {
        from_here[run - 1] =
            least(from_here[run - 1], at(i), at(i + 1));  // the core's length is even
    }
#pragma unroll
    // [outward]
    for (int i = run - 2; i >= 0; --i) {
        from_here[i] = least(at(i), from_here[i + 1]);
    }
    Four beyond_core;
    results[0] = from_here[0].word();
#pragma unroll
    for (int i = 1; i < run; ++i) {
        beyond_core = least(beyond_core, at(window - 1 + i));
        results[i] = least(from_here[i], beyond_core).word();
    }
    // [/outward]
}

template <int run, int stride>
__device__ void least_in_runs(unsigned (&results)[own], const unsigned* words, int window) {
#pragma unroll
    for (int first = 0; first < own; first += run) {
        least_of_run<run, stride>(results + first, words + first * stride, window);
    }
}

template <int stride>
__device__ void least_of_windows(unsigned (&results)[own], const unsigned* words, int window) {
    if (window >= 15) {
        least_in_runs<16, stride>(results, words, window);
    } else if (window >= 7) {
        least_in_runs<8, stride>(results, words, window);
    } else {
        least_in_runs<2, stride>(results, words, window);
    }
}

// Byte number `byte` of each of four words: a quarter of a 4x4 transposition.
__device__ unsigned gather(const unsigned* words, int byte) {
    const unsigned pair = 0x40 + 0x11 * byte;
    return __byte_perm(__byte_perm(words[0], words[1], pair), __byte_perm(words[2], words[3], pair),
                       0x5410);
}

__device__ void down_columns(unsigned* turned, const unsigned* tile, int window) {
    const int word = threadIdx.x % row_words;
    const int first_row = threadIdx.x / row_words * own;
    unsigned results[own];
    least_of_windows<row_words>(results, tile + first_row * row_words + word, window);
#pragma unroll
    for (int turn = 0; turn < 4; ++turn) {
        // Lanes are four banks apart, so each quarter of the warp starts with a different column.
        const int byte = (turn + word / 8) % 4;
#pragma unroll
        for (int row = 0; row < own; row += 4) {
            turned[(first_row + row) / 4 * turned_pitch + 4 * word + byte] =
                gather(results + row, byte);
        }
    }
}

__device__ void along_rows(const Pass& pass, const unsigned* turned, int left, int top) {
    const int row = threadIdx.x % turned_rows;
    const int column = threadIdx.x / turned_rows * own;
    const int window = pass.mask_size.width;
    const int margin = margin_for(pass);
    if (column >= loaded_width - 2 * margin) {
        return;
    }
    unsigned results[own];
    least_of_windows<1>(results, turned + row * turned_pitch + column + margin - window / 2,
                        window);
#pragma unroll
    for (int i = 0; i < 4; ++i) {
        const uint4 pixels = make_uint4(gather(results, i), gather(results + 4, i),
                                        gather(results + 8, i), gather(results + 12, i));
        store_sixteen(pass.out, pass.in, left + column, top + 4 * row + i, flip(pass, pixels));
    }
}

__global__ void __launch_bounds__(tile_threads, 4) morph_van_herk(Pass pass) {
    extern __shared__ uint4 tile[];  // as many rows as this mask needs
    __shared__ unsigned turned[turned_rows * turned_pitch];
    const int margin = margin_for(pass);
    const int left = blockIdx.x * (loaded_width - 2 * margin);
    const int top = blockIdx.y * tile_height;
    const int window = pass.mask_size.height;

    load_tile<loaded_width / 16>(tile, pass, left - margin, top - window / 2,
                                 tile_height + window - 1);
    __syncthreads();
    down_columns(turned, reinterpret_cast<const unsigned*>(tile), window);
    __syncthreads();
    along_rows(pass, turned, left, top);
}

void run(Job& job) {
    for (const Step& step : job.steps) {
        const Pass& pass = step.pass;
        const dim3 grid =
            grid_for(pass.in.size, dim3(loaded_width - 2 * margin_for(pass), tile_height));
        const int tile_bytes = (tile_height + pass.mask_size.height - 1) * loaded_width;
        morph_van_herk<<<grid, tile_threads, tile_bytes>>>(pass);
    }
}

std::string refusal(const Job& job) {
    return job.is_rectangle ? beyond_the_tile(job)
                            : "only a rectangle splits into columns and rows";
}

const AddRung<Job> rung(
    {.order = 22,
     .name = "van-herk",
     .idea = "running minima: a few comparisons a pixel, even for a large rectangle",
     .run = run,
     .refusal = refusal});

}  // namespace
}  // namespace stencil::morphology
