#include "chapters/03_histogram/count/occupancy.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "chapters/03_histogram/count/job.hpp"
#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/cuda/device.hpp"
#include "common/ladder/entry.hpp"

namespace histogram::count {
namespace {

SmLimits limits_of_this_device() {
    return {device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor),
            device_attribute(cudaDevAttrMaxBlocksPerMultiprocessor),
            device_attribute(cudaDevAttrMaxRegistersPerMultiprocessor),
            device_attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor),
            device_attribute(cudaDevAttrReservedSharedMemoryPerBlock)};
}

std::vector<Cell> row_for(const ShowKernel& shown, bool floats, SmLimits sm) {
    const void* kernel = floats ? shown.for_floats : shown.for_bytes;
    BlockNeeds block = shown.declared;
#ifndef __WARPSIM__
    cudaFuncAttributes compiled{};
    CUDA_CHECK(cudaFuncGetAttributes(&compiled, kernel));
    block = {block.threads, compiled.numRegs, static_cast<int>(compiled.sharedSizeBytes)};
#endif
    const Room room = room_for(block, sm);

    // The last argument is dynamic shared memory. The simulator cannot see the static kind, so it
    // is told of it this way.
    int answer = 0;
    CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
        &answer, kernel, block.threads, on_simulator ? block.shared_bytes : 0));
    if (answer != room.resident()) {
        throw Failure("for '{}' we work out {} blocks an SM, but the runtime says {}", shown.rung,
                      room.resident(), answer);
    }
    const auto number = [](int value, const char* if_zero) {
        return value != 0 ? std::to_string(value) : if_zero;
    };
    return {shown.rung,
            room.limited_by(),
            Cell(block.threads),
            block.registers != 0 ? Cell(block.registers) : Cell("?"),
            Cell(block.shared_bytes),
            fmt::format("{} / {} / {}", room.by_threads, number(room.by_registers, "?"),
                        number(room.by_shared, "any")),
            Cell(room.resident()),
            fmt::format("{}%", 100 * room.resident() * block.threads / sm.threads)};
}

}  // namespace

int Room::resident() const {
    int blocks = by_slots;
    for (const int limit : {by_threads, by_registers, by_shared}) {
        blocks = limit != 0 ? std::min(blocks, limit) : blocks;
    }
    return blocks;
}

std::string Room::limited_by() const {
    const std::pair<int, const char*> resources[] = {{by_threads, "threads"},
                                                     {by_registers, "registers"},
                                                     {by_shared, "shared memory"},
                                                     {by_slots, "block slots"}};
    std::vector<std::string> names;
    for (const auto& [limit, name] : resources) {
        if (limit == resident()) names.emplace_back(name);
    }
    return listed(names);
}

Room room_for(BlockNeeds block, SmLimits sm) {
    const int warps = ceil_div(block.threads, warp_size);
    Room room{.by_threads = sm.threads / warp_size / warps, .by_slots = sm.blocks};
    if (block.registers > 0) {
        // A warp gets registers 256 at a time, all from one of the SM's four quarters.
        const int per_warp = ceil_div(block.registers * warp_size, 256) * 256;
        room.by_registers = sm.registers / 4 / per_warp * 4 / warps;
    }
    if (const int bytes = block.shared_bytes + sm.reserved_shared_bytes; bytes > 0) {
        room.by_shared = sm.shared_bytes / (ceil_div(bytes, 128) * 128);
    }
    return room;
}

unsigned blocks_for(std::size_t items, int threads) {
    static const int threads_per_sm = device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor);
    const std::size_t resident = device().multiprocessors * (threads_per_sm / threads);
    const std::size_t fewest = items / (1 << 27) + 1;
    return std::max(fewest, std::min(resident, ceil_div(items, threads)));
}

std::vector<const ShowKernel*>& ShowKernel::all() {
    static std::vector<const ShowKernel*> kernels;
    return kernels;
}

RecordedTable occupancy_table(bool floats, const std::string& only) {
    const SmLimits sm = limits_of_this_device();
    RecordedTable table{"histogram-occupancy",
                        fmt::format("How many blocks of each kernel for {} fit on an SM",
                                    floats ? "floats" : "bytes"),
                        {"rung", "limited by", "threads", "registers", "shared bytes", "room",
                         "blocks per SM", "occupancy"}};
    for (const Entry& entry : list_entries<Job>()) {
        for (const ShowKernel* shown : ShowKernel::all()) {
            if (shown->rung == entry.name && (only.empty() || only == entry.name)) {
                table.rows.push_back(row_for(*shown, floats, sm));
            }
        }
    }
    if (table.rows.empty()) {
        throw InputError("'{}' does not show its kernel (see ShowKernel)", only);
    }
    return table;
}

std::string occupancy_report(bool floats, const std::string& only) {
    const std::string backend = describe_backend();
    const SmLimits sm = limits_of_this_device();
    return fmt::format(
        "{}; the kernels for {}.\n"
        "An {}SM holds {} threads, {} registers and {} KB of shared memory, in up to {} blocks.\n\n"
        "{}\n"
        "room: the blocks that fit by threads / by registers / by shared memory, of which each\n"
        "block also gives {} bytes to the system. {}\n",
        backend, floats ? "floats" : "bytes", on_simulator ? "H100's " : "", sm.threads,
        sm.registers, sm.shared_bytes / 1024, sm.blocks,
        format_cells(occupancy_table(floats, only)), sm.reserved_shared_bytes,
        on_simulator
            ? "Only nvcc knows a kernel's registers, so here\nthe blocks per SM are an upper "
              "bound. At 100% they hold for up to 32 registers a thread."
            : "The CUDA runtime gives the same blocks per SM.");
}

}  // namespace histogram::count
