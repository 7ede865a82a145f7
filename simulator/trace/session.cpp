// Starts the tracer with the program, and reports however the program ends.

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <warpsim/host_watch.hpp>

#include "runtime/scheduler.hpp"
#include "tracer.hpp"

namespace warpsim::trace {
namespace {

const Settings* settings = nullptr;
Tracer* tracer = nullptr;  // Never destroyed.
pid_t traced_process = 0;
int first_folder = -1;

// Ends the program with status 1 if there is a finding, or 2 if a report cannot be written.
void report() {
    static std::atomic_flag reported;
    if (getpid() != traced_process || reported.test_and_set()) {
        return;
    }
    print_held_output();
    std::fflush(nullptr);
    const Report& result = tracer->report();
    int status = result.findings.empty() ? 0 : 1;
    // Relative paths, of sources and of reports, are from where the program began.
    [[maybe_unused]] const int moved = fchdir(first_folder);
    const auto write = [&](auto writer, const std::string& path) {
        try {
            if (!path.empty()) {
                writer(result, path);
            }
        } catch (const std::exception& error) {
            std::fprintf(stderr, "warpsim: %s\n", error.what());
            status = 2;
        }
    };
    write(write_json, settings->json);
    write(write_html, settings->html);
    if (!settings->quiet) {
        print_report(result, stderr);
    }
    if (status != 0 && tracer->interruption == 0) {
        std::fflush(nullptr);
        _exit(status);
    }
}

// Little of this is safe in a signal handler. But the alternative is no report at all, and the
// alarm ends a program that was stopped with a lock held.
void report_and_die(int signal) {
    std::signal(SIGALRM, SIG_DFL);
    alarm(30);
    report();
    std::signal(signal, SIG_DFL);
    raise(signal);
}

void on_crash(int signal, siginfo_t* info, void* /*context*/) {
    if (signal == SIGSEGV && info->si_code == SEGV_ACCERR &&
        tracer->explains_fault(info->si_addr)) {
        return;
    }
    std::signal(signal, SIG_DFL);
    report_and_die(signal);
}

// A launch that is running first comes to a halt. Ctrl-C arrives twice, since warpsim passes it on.
void on_interruption(int signal) {
    if (tracer->interruption.exchange(signal) == 0 && !tracer->is_launching) report_and_die(signal);
}

void start_tracing() {
    if (settings != nullptr) {
        return;
    }
    try {
        settings = new Settings(Settings::from_environment());
        tracer = new Tracer(*settings, report_and_die);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "warpsim: %s\n", error.what());
        _exit(2);
    }
    traced_process = getpid();
    first_folder = open(".", O_PATH | O_CLOEXEC);
    // Registered first, so run last: after the program's own destructors.
    std::atexit([] {
        tracer->check_ending();
        report();
    });
    std::at_quick_exit(report);

    // The scheduler sets up a stack for signals, and handlers, which these replace.
    Scheduler::of_this_thread();
    struct sigaction action = {};
    action.sa_sigaction = on_crash;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) {
        sigaction(signal, &action, nullptr);
    }
    action.sa_flags = SA_NODEFER | SA_RESTART;
    action.sa_handler = on_interruption;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, SIG_IGN) != SIG_IGN) sigaction(signal, &action, nullptr);
    }
}

}  // namespace
}  // namespace warpsim::trace

// A traced file calls this in place of __warpsim_register.
extern "C" void __warpsim_register_traced(const warpsim::CompiledFile* file) {
    warpsim::trace::start_tracing();
    warpsim::trace::tracer->add(*file);
    warpsim::trace::tracer->guard_shadows(*file);
}

// Traced host code calls this before it uses memory; see rewrite/host_sites.cpp.
extern "C" void __warpsim_host_uses(const void* address, warpsim::trace::HostUse use,
                                    size_t bytes) {
    if (warpsim::trace::tracer != nullptr) warpsim::trace::tracer->host_uses(address, bytes, use);
}

void warpsim::watch_host(void (*report)(const char* sentence)) {
    const std::lock_guard lock(heap::mutex());
    trace::tracer->host_watch = report;
}
