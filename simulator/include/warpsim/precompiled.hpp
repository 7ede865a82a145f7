#pragma once

// What the build precompiles, after <warpsim/device.hpp>. Having read a precompiled header, clang
// makes a second type for a va_list. Naming the first one here keeps <string> to that.

#include <stdarg.h>

inline void __warpsim_declare_builtins(int first, ...) {
    __gnuc_va_list list;
    __gnuc_va_list copy;
    __builtin_va_start(list, first);
    __builtin_va_copy(copy, list);
    __builtin_vsnprintf(nullptr, 0, "%d", copy);
    __builtin_va_end(copy);
    __builtin_va_end(list);
}

#define __builtin_va_list __gnuc_va_list
