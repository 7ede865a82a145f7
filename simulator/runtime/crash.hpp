#pragma once

#include <memory>

namespace warpsim {

// From now on, the observer hears of a crash before the program dies of it.
void report_crashes();

// While one of these lives on an OS thread, a crash in a kernel there names the kernel and the
// thread, and ends the program with status 1. A crash in host code is left as it was.
class CrashReporter {
public:
    CrashReporter();
    ~CrashReporter();
    CrashReporter(const CrashReporter&) = delete;
    CrashReporter& operator=(const CrashReporter&) = delete;

private:
    std::unique_ptr<char[]> signal_stack_;  // The kernel's own stack may be what overflowed.
};

}  // namespace warpsim
