#pragma once

// The calls and launches that have failed, and whether the program has learnt of it.

#include <cstdint>
#include <string>
#include <vector>

#include "host_site.hpp"

namespace warpsim {

struct FailedCall {
    Site site;
    std::string call;
    const char* status;
    std::string reason;  // Of the first failure at this place.
    std::string remedy;  // May be empty.
    std::uint64_t unread = 0;
    std::uint64_t still_readable = 0;  // Of those, the ones that cudaGetLastError could report.

    [[nodiscard]] std::string message() const;
    [[nodiscard]] std::string fix() const;
};

class FailedCalls {
public:
    // These two are about what the host's code is calling now.
    void add(const char* status, const std::string& text);
    void give_last_error(bool clears);

    [[nodiscard]] const std::vector<FailedCall>& all() const { return calls_; }
    [[nodiscard]] bool has_unread() const;
    void print_unread() const;

private:
    std::vector<FailedCall> calls_;
};

inline constexpr std::string_view launch_call = "the launch of ";

}  // namespace warpsim
