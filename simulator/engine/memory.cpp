#include "memory.hpp"

namespace warpsim::engine {

Region& Memory::add(Region region) {
    const Address start = region.start;
    region.data = pointer_to(start);
    return regions_[start] = std::move(region);
}

void Memory::remove(Address start) {
    regions_.erase(start);
    recent_ = {};
}

Region* Memory::search(Address address) {
    const auto after = regions_.upper_bound(address);
    Region* best = nullptr;
    for (Region* region : {after != regions_.begin() ? &std::prev(after)->second : nullptr,
                           after != regions_.end() ? &after->second : nullptr}) {
        if (region != nullptr && region->distance_to(address) <= region->room &&
            (best == nullptr || region->distance_to(address) < best->distance_to(address))) {
            best = region;
        }
    }
    return recent_[searches_++ % recent_.size()] = best;
}

}  // namespace warpsim::engine
