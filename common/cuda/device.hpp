#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <string>

namespace warpbook {

#ifdef __WARPSIM__
inline constexpr bool on_simulator = true;
#else
inline constexpr bool on_simulator = false;
#endif

struct Device {
    std::string name;
    int multiprocessors = 0;
    std::size_t l2_bytes = 0;
    std::size_t memory_bytes = 0;
};

// The card that this program runs on. Throws Failure, with the reason, if there is none.
const Device& device();

int device_attribute(cudaDeviceAttr attribute);

// Whether the card has a watchdog: a card that also draws a desktop ends any kernel that runs for
// more than about two seconds. WARPBOOK_WATCHDOG=on or off overrides what the card says.
bool has_watchdog();

// Why there is no card to run on, or "" if there is one.
std::string why_no_device();

// "GPU: NVIDIA H100" or "simulator (CPU)", for the panel and for table headings.
std::string describe_backend();

}  // namespace warpbook
