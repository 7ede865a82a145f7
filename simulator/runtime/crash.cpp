#include "crash.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>

#include "observer.hpp"
#include "printing.hpp"
#include "scheduler.hpp"

namespace warpsim {
namespace {

// A traced program writes its reports on this stack too.
constexpr size_t signal_stack_bytes = 1024 * 1024;
struct sigaction previous[NSIG];

const char* explain(int signal) {
    switch (signal) {
        case SIGFPE:
            return "an integer division by zero (a GPU would carry on with a meaningless value)";
        case SIGILL:
        case SIGTRAP:
            return "undefined behaviour, such as a null pointer or a missing return";
        default:
            return "an illegal memory access: an index out of bounds, a null or misaligned "
                   "pointer, or too much local memory";
    }
}

// stdio is not safe in a signal handler. But the process is ending, and the user needs the output
// so far.
void on_crash(int signal, siginfo_t* info, void* /*context*/) {
    const Scheduler* scheduler = Scheduler::active();
    if (scheduler == nullptr || signal == SIGABRT) {
        sigaction(signal, &previous[signal], nullptr);
        observer->crashed(signal == SIGSEGV && info->si_code == SEGV_ACCERR ? info->si_addr
                                                                            : nullptr);
        if (info->si_code <= 0 || signal == SIGTRAP) {
            raise(signal);  // A real fault comes again by itself; these do not.
        }
        return;
    }
    static std::atomic_flag reported;
    while (reported.test_and_set()) {
        pause();
    }
    const Launch& launch = scheduler->launch();
    print_held_output();
    std::fflush(stdout);
    observer->crashed(nullptr);
    std::fprintf(
        stderr,
        "%s:%d: warpsim: kernel %s, launched here, crashed in block (%u, %u, %u)\n    with %s\n",
        launch.site.file, launch.site.line, launch.name, blockIdx.x, blockIdx.y, blockIdx.z,
        explain(signal));
    _exit(1);
}

bool install_handlers() {
    struct sigaction action = {};
    action.sa_sigaction = on_crash;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) {
        sigaction(signal, &action, &previous[signal]);
    }
    return true;
}

}  // namespace

void report_crashes() {
    [[maybe_unused]] static const bool installed = install_handlers();
}

CrashReporter::CrashReporter() {
    report_crashes();
    stack_t stack = {};
    sigaltstack(nullptr, &stack);
    if ((stack.ss_flags & SS_DISABLE) != 0) {
        signal_stack_.reset(new char[signal_stack_bytes]);
        stack.ss_sp = signal_stack_.get();
        stack.ss_size = signal_stack_bytes;
        stack.ss_flags = 0;
        sigaltstack(&stack, nullptr);
    }
}

CrashReporter::~CrashReporter() {
    if (signal_stack_) {
        stack_t stack = {};
        stack.ss_flags = SS_DISABLE;
        sigaltstack(&stack, nullptr);
    }
}

}  // namespace warpsim
