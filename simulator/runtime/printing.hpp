#pragma once

// What kernels print.

#include <functional>
#include <string>
#include <warpsim/primitives.hpp>

namespace warpsim {

// Where a kernel's printf finds its arguments. They lie side by side, each aligned to its size.
struct PrintArguments {
    std::function<Word(size_t offset, size_t bytes)> number;
    std::function<std::string(Word address)> text;
};

// Appends to `output`. Returns how many arguments the format takes, as a GPU's printf does.
int format_output(std::string& output, const std::string& format, const PrintArguments& arguments);

// As on a GPU, a kernel's output appears only when the host waits for the device.
void hold_output(const std::string& text);
void print_held_output();

void print_failure(Site site, const char* reason, const char* kernel, uint3 block, uint3 thread);

}  // namespace warpsim
