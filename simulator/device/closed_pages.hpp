#pragma once

// Device memory is ordinary memory of the process. To keep the host out of it, as a card does, its
// pages are closed except during launches and copies. The host's access is then a SIGSEGV.

#include "engine/memory.hpp"
#include "host_site.hpp"

namespace warpsim {

class ClosedPages {
public:
    struct Span {
        size_t bytes;
        Site origin = {};           // Where it was allocated or freed, if that is known.
        std::string variable = {};  // Empty for an allocation.
        bool is_freed = false;      // Then it is never opened.

        // About the host's use of it. `place` spells the origin, and may be empty.
        [[nodiscard]] std::string message(const std::string& place) const;
        [[nodiscard]] const char* fix() const;
    };

    void add(engine::Address start, Span span);
    void forget(engine::Address start) { spans_.erase(start); }
    // Null unless the address is in one of the pages.
    [[nodiscard]] const std::pair<const engine::Address, Span>* find(engine::Address address) const;

    // Around the runtime's own use of device memory. These nest.
    void begin_use();
    void end_use() { --users_; }
    // Does nothing while the pages are in use.
    void close();

    // Lets the host go on with one span, until the pages are next closed.
    void let_host_into(engine::Address start) const;

    [[nodiscard]] long long nanoseconds_spent() const { return spent_; }

private:
    void protect_all(bool closed);

    std::map<engine::Address, Span> spans_;
    int users_ = 0;
    bool is_closed_ = true;
    long long spent_ = 0;
};

}  // namespace warpsim
