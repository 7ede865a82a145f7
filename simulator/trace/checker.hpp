#pragma once

// Watches a launch as it is written, for races, unset reads, bad indices and skipped barriers. What
// that run changes is undone afterwards, so that the optimised one starts from the same memory.

#include "async_copies.hpp"
#include "ordering.hpp"
#include "pass.hpp"
#include "stream_order.hpp"

namespace warpsim::trace {

class Checker final : public Pass {
public:
    Checker(Setting setting, engine::Memory& memory, Work& work)
        : Pass(std::move(setting)), findings_(*setting_.findings), memory_(memory), work_(work) {}

    void begin_block(const engine::Block& block) override;
    void end_block(const engine::Block& block) override;
    void touch(const engine::Access& access, Region& region) override;
    void misuse(const engine::Access& access, engine::Misuse misuse, const Region* region,
                bool ends_launch) override;
    void use_texture(Address handle) override { work_.textures.insert(handle); }
    void read_texel(Address address, size_t bytes) override;
    void loop_back(const engine::Event& event) override;
    void reach_barrier(const engine::Event& event) override;
    void open_barrier(const engine::Block& block) override;
    void meet(const engine::WarpState& warp, unsigned lanes, WarpOp op) override;
    void open_tile(const engine::Block& block, int first_warp, int warps) override;
    void fence(const engine::Event& event, bool whole_device) override;
    void start_copy(const engine::Event& event, Region& array, Address to, size_t bytes) override;
    void commit_copies(const engine::Event& event) override;
    void await_copies(const engine::Event& event, size_t batches_left) override;
    void divide_by_zero(const Place& place) override { findings_.division_by_zero(place); }
    void print(const std::string& /*text*/) override { work_.prints = true; }
    void* allocate(size_t bytes) override;
    void release(Address address) override;

    // Also puts the launch's footprints into its work.
    void undo();

private:
    // Since the last barrier. This tells a thread that left early from one that skipped the next.
    struct Trail {
        struct LastAccess {
            unsigned lanes;
            engine::Path path;
            LineId line;
        };
        std::vector<LastAccess> last_accesses;
        engine::Path furthest_loop = {};
    };

    // For each block that is running.
    struct Seat {
        Ordering ordering;
        std::uint64_t block = 0;
        bool is_sampled = false;
        bool is_running = false;
        std::vector<Trail> warps = {};
        AsyncCopies copies = {};
        engine::Path barrier_reach = {};  // How far the first to wait at the barrier has been.
    };

    Shadow& use(Region& region);
    void save(Region& region, Shadow& shadow, size_t offset, size_t bytes);
    void check_indices(const engine::Access& access, const Region& region);
    void check_written(const engine::Access& access, const Region& region, const Shadow& shadow);
    void check_races(const engine::Access& access, Region& region, Shadow& shadow,
                     Ordering& ordering);
    void check_copies(const engine::Access& access, const Region& region,
                      const AsyncCopies& copies);
    static void record_reads(Shadow& shadow, const Ordering& ordering);
    void check_race(const Use& use, Region& region, Shadow& shadow, const Ordering& ordering);

    Findings& findings_;
    engine::Memory& memory_;
    Work& work_;
    Signals signals_;
    std::deque<Seat> seats_;

    std::vector<Region*> used_;  // Of global and constant memory.
    std::vector<std::pair<char*, std::vector<char>>> saved_;
    std::vector<void*> allocated_;
    std::vector<Region*> released_;
};

}  // namespace warpsim::trace
