#include "chapters/01_raytrace/lit/cpu_built.hpp"

#include "common/base/system.hpp"

namespace raytrace::lit {

void CpuBuilt::forget() {
    *this = {};
}

const Node* CpuBuilt::tree(const World& world) {
    if (tree_.size() == 0) {
        const double start = wall_seconds();
        tree_ = DeviceBuffer<Node>(build_tree(from_device(world.balls, world.count)));
        milliseconds_ += 1000 * (wall_seconds() - start);
    }
    return tree_.data();
}

const ShadowGrid& CpuBuilt::shadows(const World& world, int lamp) {
    std::optional<Grid>& grid = grids_[lamp];
    if (!grid) {
        const double start = wall_seconds();
        const ShadowLists lists =
            build_shadow_lists(from_device(world.balls, world.count), light(lamp).direction);
        grid = {DeviceBuffer<int>(lists.starts), DeviceBuffer<int>(lists.members), {}};
        grid->view = {lists.across, lists.up, grid->starts.data(), grid->members.data()};
        milliseconds_ += 1000 * (wall_seconds() - start);
    }
    return grid->view;
}

CpuBuilt& cpu_built_for(const Job& job) {
    if (job.moved) {
        job.cpu_built->forget();
    }
    return *job.cpu_built;
}

}  // namespace raytrace::lit
