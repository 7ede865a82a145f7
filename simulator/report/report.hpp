#pragma once

// What a trace found, as plain data. simulator/trace fills it in; this folder prints it.

#include <array>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

namespace warpsim {

// A request is one memory instruction of one warp.
struct Traffic {
    std::uint64_t requests = 0;
    // Shared memory: wavefronts. Global memory: 32-byte sectors. Constant memory: distinct
    // addresses. Atomics: the most lanes on any one address. Each is summed over the requests.
    std::uint64_t cost = 0;
    // The least that the same lanes could have cost: no bank conflicts, their distinct bytes packed
    // into whole sectors, one constant address, no two atomics on one address.
    std::uint64_t ideal = 0;
};

// Atomics are neither loads nor stores.
struct Counts {
    Traffic shared_load;
    Traffic shared_store;
    Traffic global_load;
    Traffic global_store;
    Traffic constant_load;
    Traffic shared_atomic;
    Traffic global_atomic;
    std::uint64_t atomic_collisions =
        0;  // Lanes whose address a lower lane of the request has too.
    std::uint64_t texture_requests = 0;
    std::uint64_t texture_fetches = 0;  // One for each lane.
    std::uint64_t requests = 0;         // Of all the kinds above.
    std::uint64_t active_lanes = 0;     // Summed over those requests, so at most 32 times as many.
};

enum class Space { shared, global, constant };
enum class Operation { load, store, atomic };

using Extent = std::array<unsigned, 3>;

// The first of a line's requests whose cost is furthest above its ideal.
struct WorstRequest {
    Space space = Space::global;
    Operation operation = Operation::load;
    int width = 0;             // Bytes a lane.
    std::uint32_t active = 0;  // Bit n is lane n. 0: the line has only texture fetches.
    // Bytes from the start of `array`, for the active lanes. Banks and sectors follow from these.
    std::array<std::uint64_t, 32> offsets = {};
    std::string array;  // "tile", "dynamic shared memory", "allocation 2".
    Extent block = {};
    int warp = 0;
    int cost = 0;
    int ideal = 0;
};

struct LineReport {
    std::string file;  // As the compiler was given it: absolute, or from the working folder.
    int line = 0;
    Counts counts;
    WorstRequest worst;
};

// Counts of a whole launch, which belong to no line.
struct Tally {
    std::uint64_t barriers = 0;  // One each time that a block passes one.
    std::uint64_t busiest_block_requests = 0;
    // These three are measured only on request; see trace/follower.hpp.
    std::uint64_t shared_data_bytes = 0;
    std::uint64_t constant_data_bytes = 0;
    std::uint64_t texture_data_bytes = 0;
};

// The first `most_listed_launches` launches have an entry each. After those, launches of one kernel
// from one place share a further entry, which holds their sum and the first one's shape.
inline constexpr std::size_t most_listed_launches = 1000;

struct LaunchReport {
    std::string kernel;  // Without namespace, template arguments or parameters.
    std::string file;    // Of the launch.
    int line = 0;
    Extent grid = {};
    Extent block = {};
    std::uint64_t dynamic_shared_bytes = 0;
    std::uint64_t launches = 1;  // How many this entry sums.
    std::uint64_t blocks = 0;
    std::uint64_t blocks_traced = 0;
    bool estimated = false;  // A sample was traced, and the counts are already scaled up from it.
    bool stopped = false;    // A fault or the limit ended it early; the counts are of what ran.
    Counts totals;
    Tally tally;
    bool follows_data = false;
    std::vector<LineReport> lines;  // By file, then by line.
};

struct Finding {
    // "race", "uninitialized-read", "out-of-bounds", "divergent-barrier", "misaligned",
    // "missing-sync", "host-access" or "failed-call"; or, for a kernel that could not go on,
    // "step-limit" or "kernel-failure".
    std::string kind;
    std::string file;
    int line = 0;
    std::string other_file;  // Empty, with line 0, where only one place is involved.
    int other_line = 0;
    std::string kernel;
    std::string message;  // Of its first occurrence: the threads, the array and the index.
    std::string fix;      // One sentence.
    std::uint64_t count = 1;
};

// Worth knowing, but no fault.
struct Note {
    std::string file;  // Empty, with line 0, if it is about the whole run.
    int line = 0;
    std::string message;
};

struct Report {
    std::vector<LaunchReport> launches;  // In the order in which they ran.
    std::vector<Finding> findings;       // In the order in which they were met.
    std::vector<Note> notes;
};

// These run inside the traced program as it ends, so they need only the standard library. The
// writers use a temporary name, then rename, and throw std::runtime_error if they cannot.
void print_report(const Report& report, std::FILE* out);
void write_json(const Report& report, const std::string& path);
void write_html(const Report& report, const std::string& path);

}  // namespace warpsim
