// make sees no reason to compile anything again when WARPSIM_TRACE is set. So a program that
// warpsim-nvcc built without tracing says so itself, or its silence would pass for a clean trace.
// No other program links this file.

#include <cstdio>
#include <cstdlib>
#include <cstring>

extern "C" [[gnu::constructor]] void __warpsim_say_if_untraced() {
    const char* wanted = std::getenv("WARPSIM_TRACE");
    if (wanted == nullptr || std::strcmp(wanted, "1") != 0) return;
    std::fputs(
        "warpsim: WARPSIM_TRACE is 1, but this program was built without it and is not traced; "
        "compile everything again, as `make -B` does\n",
        stderr);
}
