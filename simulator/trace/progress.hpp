#pragma once

#include <cstdint>
#include <string>

namespace warpsim::trace {

// A bar on stderr, if that is a terminal and the trace has taken more than a second. Its
// first half is for the run that checks, and its second for the one that counts.
class Progress {
public:
    Progress();

    void show(const std::string& kernel, std::uint64_t launch, bool is_counting,
              std::uint64_t blocks_done, std::uint64_t blocks);
    void hide();

private:
    bool enabled_;
    bool visible_ = false;
    long long next_time_;
};

}  // namespace warpsim::trace
