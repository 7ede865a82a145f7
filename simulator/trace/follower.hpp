#pragma once

// A counter that also measures how much of a kernel's data really passes through shared memory,
// constant memory and textures. Requests alone cannot tell: any kernel can read a dummy word.

#include <unordered_map>
#include <unordered_set>

#include "counter.hpp"

namespace warpsim::trace {

class Follower final : public Counter {
public:
    using Counter::Counter;

    void touch(const engine::Access& access, Region& region) override;
    void read_texel(Address address, size_t bytes) override;

private:
    static constexpr int many_threads = -1;

    // Data that was left in one byte of shared memory, and that no other thread has read yet.
    struct Parcel {
        std::uint64_t block = 0;
        int writer = 0;
        std::uint32_t values = 0;  // More than one in a counter, such as a histogram's bin.
    };

    void follow_shared(const engine::Access& access, const Region& region);

    std::unordered_map<const Region*, std::vector<Parcel>> parcels_;
    std::unordered_set<Address> constant_bytes_;
    std::unordered_set<Address> texels_;
};

}  // namespace warpsim::trace
