#include "follower.hpp"

namespace warpsim::trace {
namespace {

// The lanes that write data, and the lanes for which data chooses the place.
struct Written {
    unsigned values = 0;
    unsigned places = 0;
};

Written written_by(const engine::Access& access) {
    const engine::Step& step = access.step;
    const engine::Frame& frame = access.frame;
    if (access.operation == Operation::atomic)
        return {frame.data_lanes(step.arguments[3]), frame.data_lanes(step.arguments[0])};
    return {step.action == engine::Action::copy ? engine::all_lanes : frame.data_lanes(step.b),
            frame.data_lanes(step.a)};
}

}  // namespace

void Follower::touch(const engine::Access& access, Region& region) {
    if (region.space() == Space::shared) follow_shared(access, region);
    if (region.space() != Space::constant) return;
    for_each_lane(access.lanes, [&](int lane) {
        for (size_t i = 0; i < access.bytes; ++i)
            constant_bytes_.insert(access.addresses[lane] + i);
    });
    tally.constant_data_bytes = constant_bytes_.size();
}

void Follower::read_texel(Address address, size_t bytes) {
    if (texels_.insert(address).second) tally.texture_data_bytes += bytes;
}

// Data has passed through shared memory when a thread other than its writer reads it. The optimiser
// has already removed the loads whose values are never used.
void Follower::follow_shared(const engine::Access& access, const Region& region) {
    std::vector<Parcel>& parcels = parcels_[&region];
    parcels.resize(region.bytes);
    const bool is_atomic = access.operation == Operation::atomic;
    const bool writes = access.operation != Operation::load;
    const bool reads = !writes || (is_atomic && access.step.result_is_used);
    const Written written = writes ? written_by(access) : Written{};
    const std::uint64_t block = access.warp.block->index;

    for_each_lane(access.lanes, [&](int lane) {
        const int thread = access.warp.thread(lane);
        const unsigned is_data = (written.values | written.places) >> lane & 1;
        const bool counts = is_atomic || (written.places >> lane & 1) != 0;
        for (size_t i = 0; i < access.bytes; ++i) {
            Parcel& parcel = parcels[access.addresses[lane] - region.start + i];
            if (parcel.block != block) parcel = {block};
            if (reads && parcel.writer != thread)
                tally.shared_data_bytes += std::exchange(parcel.values, 0);
            if (writes)
                parcel = {block, is_atomic ? many_threads : thread,
                          (counts ? parcel.values : 0) + is_data};
        }
    });
}

}  // namespace warpsim::trace
