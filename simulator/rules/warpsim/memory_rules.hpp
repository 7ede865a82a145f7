#pragma once

#include <array>
#include <bit>
#include <cstdint>

// What one warp's memory request costs on NVIDIA hardware. Plain C++20: it needs neither CUDA nor
// the rest of warpsim. The counts agree with Nsight Compute's on an H100.

namespace warpsim {

inline constexpr int warp_lanes = 32;
inline constexpr int bank_bytes = 4;
inline constexpr int sector_bytes = 32;

// One load or store instruction, as a warp issues it.
struct WarpRequest {
    std::array<std::uint64_t, warp_lanes> address = {};  // in bytes; each a multiple of `width`
    std::uint32_t active = 0xffffffff;                   // bit n is set if lane n takes part
    int width = 4;                                       // 1, 2, 4, 8 or 16 bytes a lane
    bool store = false;

    [[nodiscard]] bool has(int lane) const { return (active >> lane & 1) != 0; }
};

// Every card since 2010 has 32 banks. Earlier ones had 16, and served half a warp at a time.
enum class Banks { sixteen = 16, thirty_two = 32 };

// How shared memory serves a request. In one wavefront each bank delivers one word.
struct BankSchedule {
    int wavefronts = 0;
    int ideal = 0;   // what it would take with no conflicts: one for each group that takes part
    int degree = 0;  // the most wavefronts that any one group takes: the n of "n-way conflict"
    int group_lanes = warp_lanes;
    // From 0, or -1 for an idle lane. The count is the hardware's; the order is our choice.
    std::array<int, warp_lanes> wavefront_of = {};
};

namespace detail {

inline bool shares_with_partner(const WarpRequest& request, int distance) {
    for (int lane = 0; lane < warp_lanes; ++lane) {
        const int partner = lane ^ distance;
        if (request.has(lane) && request.has(partner) &&
            request.address[lane] != request.address[partner]) {
            return false;
        }
    }
    return true;
}

// How many different values address >> shift takes.
inline int count_distinct(const WarpRequest& request, int shift) {
    std::uint64_t seen[warp_lanes];
    std::uint64_t highest = 0;
    int count = 0;
    for (std::uint32_t lanes = request.active; lanes != 0; lanes &= lanes - 1) {
        const std::uint64_t value = request.address[std::countr_zero(lanes)] >> shift;
        // Addresses mostly rise with the lane, and then there is nothing to search.
        int place = value > highest ? -1 : count - 1;
        while (place >= 0 && seen[place] != value) {
            --place;
        }
        if (place < 0) {
            seen[count++] = value;
            highest = value > highest ? value : highest;
        }
    }
    return count;
}

// Serves one group after those that the schedule holds. Returns how many turns that took.
// An aligned wide element fills a run of banks, and two such runs are the same or do not meet, so
// its first word can stand for it.
inline int serve_group(const WarpRequest& request, std::uint32_t lanes, Banks banks,
                       BankSchedule& schedule) {
    std::uint32_t queue[32][warp_lanes];  // the words that each bank has been asked for
    std::uint8_t length[32] = {};
    int turns = 0;
    for (; lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        const auto word = static_cast<std::uint32_t>(request.address[lane] / bank_bytes);
        const int bank = static_cast<int>(word & (static_cast<unsigned>(banks) - 1));
        int turn = 0;
        while (turn < length[bank] && queue[bank][turn] != word) {
            ++turn;
        }
        if (turn == length[bank]) {
            queue[bank][length[bank]++] = word;
            turns = turn < turns ? turns : turn + 1;
        }
        schedule.wavefront_of[lane] = schedule.wavefronts + turn;
    }
    return turns;
}

}  // namespace detail

// How many neighbouring lanes are served together; only they can conflict. A group asks for at most
// one word a bank: a warp of 4-byte elements, half a warp of 8-byte ones, a quarter of 16-byte.
// A wide load takes twice as many if each lane n shares its address with n ^ 1, or each with n ^ 2.
inline int group_lanes(const WarpRequest& request, Banks banks = Banks::thirty_two) {
    if (request.width <= bank_bytes) {
        return static_cast<int>(banks);
    }
    const int lanes = static_cast<int>(banks) * bank_bytes / request.width;
    const bool paired =
        banks == Banks::thirty_two && !request.store &&
        (detail::shares_with_partner(request, 1) || detail::shares_with_partner(request, 2));
    return paired ? 2 * lanes : lanes;
}

// The bank rule: a group takes as many wavefronts as the most different words in any one bank.
inline BankSchedule schedule_banks(const WarpRequest& request, Banks banks = Banks::thirty_two) {
    BankSchedule schedule{.group_lanes = group_lanes(request, banks)};
    schedule.wavefront_of.fill(-1);
    for (int first = 0; first < warp_lanes; first += schedule.group_lanes) {
        const std::uint32_t group = 0xffffffffU >> (warp_lanes - schedule.group_lanes) << first;
        const int turns = detail::serve_group(request, request.active & group, banks, schedule);
        schedule.wavefronts += turns;
        schedule.ideal += turns > 0 ? 1 : 0;
        schedule.degree = turns > schedule.degree ? turns : schedule.degree;
    }
    return schedule;
}

inline int shared_wavefronts(const WarpRequest& request, Banks banks = Banks::thirty_two) {
    return schedule_banks(request, banks).wavefronts;
}

// Global memory moves aligned 32-byte sectors, each once a request.
inline int global_sectors(const WarpRequest& request) {
    return detail::count_distinct(request, std::countr_zero(unsigned{sector_bytes}));
}

// Constant memory serves one address at a time, to every lane that wants it.
inline int constant_addresses(const WarpRequest& request) {
    return detail::count_distinct(request, 0);
}

}  // namespace warpsim
