#pragma once

// Notices when the host gets at the device's data; see <warpsim/host_watch.hpp>. Device memory is
// ordinary memory here, so its pages are closed except during launches and copies.

#include "engine/memory.hpp"

namespace warpsim::trace {

using engine::Address;

class HostWatch {
public:
    using Report = void (*)(const char* sentence);

    void set(Report report);

    // Device memory that comes and goes.
    void add(Address start, size_t bytes);
    void remove(Address start);

    // Around the runtime's own use of device memory. These nest.
    void open();
    void close();

    void check_copy(Address to, Address from);

    // For each region that a launch has used: whether the host can use it too.
    void check_use(const LaunchReport& launch, const engine::Region& region);

    // True if the watch caused this fault. The access can then be tried again.
    bool explains_fault(Address address);

private:
    [[nodiscard]] bool is_device(Address address) const;
    void protect_all(bool closed) const;
    void tell(const std::string& sentence);

    std::map<Address, size_t> device_;
    Report report_ = nullptr;
    int depth_ = 0;
};

}  // namespace warpsim::trace
