#pragma once

#include <optional>

#include "chapters/01_raytrace/lit/job.hpp"
#include "common/cuda/buffer.hpp"

namespace raytrace::lit {

// The tree and the shadow grids that the CPU builds, on the device. Each is built when it is first
// asked for, and kept until the balls move.
class CpuBuilt {
public:
    void forget();

    const Node* tree(const World& world);
    const ShadowGrid& shadows(const World& world, int lamp);

    // The time spent on building since the balls last moved, with the copies both ways.
    [[nodiscard]] double milliseconds() const { return milliseconds_; }

private:
    struct Grid {
        DeviceBuffer<int> starts, members;
        ShadowGrid view;
    };

    DeviceBuffer<Node> tree_;
    std::optional<Grid> grids_[light_count];
    double milliseconds_ = 0;
};

// The job's, with whatever is out of date forgotten.
CpuBuilt& cpu_built_for(const Job& job);

}  // namespace raytrace::lit
