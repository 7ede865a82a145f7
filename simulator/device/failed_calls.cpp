#include "failed_calls.hpp"

#include <algorithm>
#include <cstdio>
#include <cstring>

namespace warpsim {

std::string FailedCall::message() const {
    return call + " failed with " + status +
           (unread != 0 ? ", and the program never looked: " : ": ") + reason;
}

std::string FailedCall::fix() const {
    return remedy + (remedy.empty() ? "" : " ") +
           (call.starts_with(launch_call)
                ? "Check what cudaGetLastError() returns after each launch, since no other call "
                  "reports a launch that did not start."
                : "Check what each call returns.");
}

void FailedCalls::add(const char* status, const std::string& text) {
    const HostSite* here = __warpsim_site;
    if (here == nullptr || here->call == nullptr) return;
    auto known = std::ranges::find_if(calls_, [&](const FailedCall& call) {
        return call.site.line == here->site.line && call.call == here->call &&
               std::strcmp(call.site.file, here->site.file) == 0;
    });
    if (known == calls_.end()) {
        const size_t end = text.find('\n');
        known = calls_.insert(known, {here->site, here->call, status, text.substr(0, end),
                                      end != text.npos ? text.substr(end + 1) : ""});
    }
    if (here->drops_status) {
        ++known->unread;
        ++known->still_readable;
    }
}

// The last error stands for all failures since it was cleared.
void FailedCalls::give_last_error(bool clears) {
    const bool is_read = __warpsim_site == nullptr || !__warpsim_site->drops_status;
    for (FailedCall& call : calls_) {
        // Clearing the error straight after a call is the usual way to say that it may fail.
        const bool is_dismissed =
            !is_read && clears && !call.call.starts_with(launch_call) &&
            static_cast<unsigned>(__warpsim_site->site.line - call.site.line) <= 1;
        if (is_read || is_dismissed) call.unread -= call.still_readable;
        if (is_read || clears) call.still_readable = 0;
    }
}

bool FailedCalls::has_unread() const {
    return std::ranges::any_of(calls_, [](const FailedCall& call) { return call.unread != 0; });
}

void FailedCalls::print_unread() const {
    std::fflush(stdout);
    for (const FailedCall& call : calls_) {
        if (call.unread == 0) continue;
        std::fprintf(stderr, "%s:%d: warpsim: %s\n    %s\n", call.site.file, call.site.line,
                     call.message().c_str(), call.fix().c_str());
    }
}

}  // namespace warpsim
