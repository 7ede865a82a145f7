#pragma once

// Watches the optimised form of a launch. It prices each request, and adds them up by source line.

#include "pass.hpp"

namespace warpsim::trace {

class Counter final : public Pass {
public:
    Counter(Setting setting, const Extent& grid) : Pass(std::move(setting)), grid_(grid) {}

    void begin_block(const engine::Block& block) override;
    void request(const engine::Access& access, Region& first_region) override;
    void fetch_texture(const engine::Event& event) override;
    void misuse(const engine::Access& access, engine::Misuse misuse, const Region* region,
                bool ends_launch) override;
    void use_absent_lane(const Place& place) override;

    std::map<LineId, LineReport> lines;
    std::uint64_t blocks_counted = 0;

private:
    void count(const engine::Access& access, const Region& region, ir::Piece piece);

    Extent grid_;
};

}  // namespace warpsim::trace
