#include "host_watch.hpp"

#include <sys/mman.h>
#include <unistd.h>
#include <unwind.h>

namespace warpsim::trace {
namespace {

void protect(Address start, size_t bytes, bool closed) {
    // With larger pages, the last __device__ variable would share one with the host's.
    static const bool pages_are_small = sysconf(_SC_PAGESIZE) <= 32768;
    if (pages_are_small) {
        mprotect(reinterpret_cast<void*>(start), bytes,
                 closed ? PROT_NONE : PROT_READ | PROT_WRITE);
    }
}

}  // namespace

void HostWatch::set(Report report) {
    if (report != nullptr) {
        add_variables();
    }
    report_ = report;
    protect_all(report_ != nullptr && depth_ == 0);
}

// The device's variables are those that lie, each aligned to 64 KB, just before a spacer. See
// memory.cpp.
void HostWatch::add_variables() {
    std::map<Address, const Variable*, std::greater<>> backwards;
    for (const Variable& variable : program_.variables()) {
        if (variable.writable && !variable.thread_local_storage) {
            backwards[variable.address] = &variable;
        }
    }
    bool before_spacer = false;
    for (const auto& [address, variable] : backwards) {
        const bool is_spacer = variable->symbol.starts_with("warpsim_spacer");
        before_spacer = is_spacer || (before_spacer && address % 65536 == 0);
        if (before_spacer && !is_spacer &&
            variable->symbol.find("warpsim_managed") == std::string::npos) {
            device_[address] = variable->bytes;
        }
    }
}

void HostWatch::add(Address start, size_t bytes) {
    device_[start] = bytes;
    if (report_ != nullptr && depth_ == 0) {
        protect(start, bytes, true);
    }
}

void HostWatch::remove(Address start) {
    const Region* region = memory_.find(start);
    if (region != nullptr && region->kind == Region::Kind::device && device_.erase(start) != 0 &&
        report_ != nullptr) {
        protect(start, region->bytes, false);
    }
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

void HostWatch::check_launch(const LaunchReport& launch) {
    using Kind = Region::Kind;
    for (const Region* region : memory_.in_use()) {
        if (report_ == nullptr) {
            return;
        }
        const std::string& symbol = region->symbol;
        const bool host_visible = region->kind == Kind::host_visible ||
                                  region->kind == Kind::registered ||
                                  symbol.find("warpsim_managed") != std::string::npos;
        // A function's static variable, "_ZZ", is the device's if the function is.
        const bool hosts_own = region->kind == Kind::variable && !is_device(region->start) &&
                               !symbol.starts_with("_ZZ") && !symbol.starts_with("_ZN7warpsim");
        if (host_visible || hosts_own) {
            tell(launch.file + ":" + std::to_string(launch.line) + ": kernel " + launch.kernel +
                 " shares " + region->name() + " with the host: it is " +
                 (host_visible ? "managed, mapped or pinned memory" : "a variable of the host's"));
        }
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

// "file:line: " of the innermost call in the user's own code, or "".
std::string HostWatch::callers_line() {
    std::vector<const void*> calls;
    _Unwind_Backtrace(
        [](_Unwind_Context* context, void* data) {
            auto& found = *static_cast<std::vector<const void*>*>(data);
            found.push_back(reinterpret_cast<const void*>(_Unwind_GetIP(context)));
            return found.size() < 64 ? _URC_NO_REASON : _URC_END_OF_STACK;
        },
        &calls);
    for (const void* call : calls) {
        if (program_.has_code_at(call)) {
            const SourceLine& line = program_.line(program_.line_at(program_.pc_of(call)));
            if (line.file.ends_with(".cu") || line.file.ends_with(".cuh")) {
                return line.file + ":" + std::to_string(line.line) + ": ";
            }
        }
    }
    return "";
}

void HostWatch::tell(const std::string& sentence) {
    const Report report = report_;
    set(nullptr);
    report(sentence.c_str());
}

}  // namespace warpsim::trace
