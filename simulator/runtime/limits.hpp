#pragma once

// The simulated device. Its limits are an H100's where a program can run into them.

#include <cstddef>

namespace warpsim::limits {

inline constexpr int threads_per_block = 1024;
inline constexpr int block_depth = 64;
inline constexpr int grid_width = 0x7fffffff;
inline constexpr int grid_height = 65535;  // And depth.
inline constexpr int threads_per_multiprocessor = 2048;
inline constexpr int blocks_per_multiprocessor = 32;
inline constexpr int registers = 65536;

inline constexpr int shared_bytes = 48 * 1024;
inline constexpr int shared_bytes_opt_in = 227 * 1024;
inline constexpr int shared_bytes_reserved = 1024;
inline constexpr int shared_bytes_per_multiprocessor = 228 * 1024;
inline constexpr int constant_bytes = 64 * 1024;

inline constexpr int alignment = 512;  // Of allocations, of their pitch, and of a texture's base.
inline constexpr int pitch = 0x7fffffff;
inline constexpr int texture_pitch_alignment = 32;
inline constexpr int texture_width = 131072;
inline constexpr int texture_height = 65536;
inline constexpr int pitched_texture_height = 65000;
inline constexpr int texture_pitch = 2097120;
inline constexpr int linear_texture_width = 1 << 28;

inline constexpr int persisting_l2_bytes = 32768000;
inline constexpr int access_window_bytes = 128 << 20;
inline constexpr int highest_priority = -5;  // Of a stream. The lowest is 0.

// WARPSIM_THREADS, or else the cores that this process may use.
int os_threads();

// WARPSIM_MULTIPROCESSORS, or else 4. It does not depend on the machine, so that neither do the
// results of a grid that is sized from it.
int multiprocessors();

// WARPSIM_MEMORY_MB, or else half of the machine's memory, up to 8 GiB.
size_t device_bytes();

}  // namespace warpsim::limits

namespace warpsim {

// What fresh memory is filled with: about -4.3e8 as a float, and -8.4e8 as an int. It is no NaN,
// which would pass the test `fabs(a - b) > tolerance`, and its square is still finite.
inline constexpr unsigned char poison_byte = 0xcd;

}  // namespace warpsim
