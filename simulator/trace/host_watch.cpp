#include "host_watch.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include "device/device.hpp"

namespace warpsim::trace {
namespace {

void protect(Address start, size_t bytes, bool closed) {
    mprotect(engine::pointer_to(start), bytes, closed ? PROT_NONE : PROT_READ | PROT_WRITE);
}

// "file:line: " of what the host's code in a traced file did last, or "".
std::string callers_line() {
    const Site* site = __warpsim_site;
    return site != nullptr ? site->file + (":" + std::to_string(site->line)) + ": " : "";
}

}  // namespace

void HostWatch::set(Report report) {
    report_ = report;
    protect_all(report_ != nullptr && depth_ == 0);
}

void HostWatch::add(Address start, size_t bytes) {
    device_[start] = bytes;
    if (report_ != nullptr && depth_ == 0) {
        protect(start, bytes, true);
    }
}

void HostWatch::remove(Address start) {
    const auto found = device_.find(start);
    if (found == device_.end()) return;
    if (report_ != nullptr) protect(start, found->second, false);
    device_.erase(found);
}

void HostWatch::open() {
    if (depth_++ == 0 && report_ != nullptr) {
        protect_all(false);
    }
}

void HostWatch::close() {
    if (--depth_ == 0 && report_ != nullptr) {
        protect_all(true);
    }
}

void HostWatch::protect_all(bool closed) const {
    for (const auto& [start, bytes] : device_) {
        protect(start, bytes, closed);
    }
}

bool HostWatch::is_device(Address address) const {
    const auto after = device_.upper_bound(address);
    return after != device_.begin() && address - std::prev(after)->first < std::prev(after)->second;
}

void HostWatch::check_copy(Address to, Address from) {
    if (report_ != nullptr && is_device(from) && !is_device(to)) {
        tell(callers_line() + "device memory is copied to the host");
    }
}

void HostWatch::check_use(const LaunchReport& launch, const engine::Region& region) {
    using Kind = engine::Region::Kind;
    if (report_ != nullptr &&
        (region.kind == Kind::host_visible || region.kind == Kind::registered)) {
        tell(launch.file + ":" + std::to_string(launch.line) + ": kernel " + launch.kernel +
             " shares " + region.name + " with the host: it is managed, mapped or pinned memory");
    }
}

bool HostWatch::explains_fault(Address address) {
    if (report_ == nullptr || depth_ != 0) {
        return false;
    }
    // An access just past an array's end meets the same closed page.
    const Address page = address - address % static_cast<Address>(sysconf(_SC_PAGESIZE));
    if (!is_device(page)) {
        return false;
    }
    tell(callers_line() +
         "host code reads or writes device memory, which only a launched kernel can");
    return true;
}

void HostWatch::tell(const std::string& sentence) {
    const Report report = report_;
    set(nullptr);
    report(sentence.c_str());
}

}  // namespace warpsim::trace
