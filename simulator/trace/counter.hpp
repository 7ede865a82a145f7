#pragma once

// Watches the optimised form of a launch. It prices each request, and adds them up by source line.

#include "pass.hpp"

namespace warpsim::trace {

class Counter : public Pass {
public:
    Counter(Setting setting, const Extent& grid, bool after_checker)
        : Pass(std::move(setting)), grid_(grid), after_checker_(after_checker) {}

    void begin_block(const engine::Block& block) override;
    void open_barrier(const engine::Block& /*block*/) override { ++tally.barriers; }
    void request(const engine::Access& access, Region& first_region) override;
    void fetch_texture(const engine::Event& event) override;
    void misuse(const engine::Access& access, engine::Misuse misuse, const Region* region,
                bool ends_launch) override;
    void use_absent_lane(const Place& place) override;

    std::map<LineId, LineReport> lines;
    Tally tally;
    std::uint64_t blocks_counted = 0;

private:
    void count(const engine::Access& access, const Region& region, ir::Piece piece);

    void add_request(Counts& counts, const engine::Event& event);

    Extent grid_;
    bool after_checker_;
    std::vector<std::uint64_t> block_requests_;  // By the block's seat.
};

}  // namespace warpsim::trace
