#pragma once

// The work that a card might not have done yet, and what orders it. Here all work is done at once,
// so this is kept only to find the programs that count on that.

#include <deque>
#include <functional>
#include <set>

#include "engine/code.hpp"
#include "footprint.hpp"
#include "runtime/streams.hpp"

namespace warpsim::trace {

// A copy, a fill, a launch, or a stream's allocating or freeing.
struct Work {
    Stream stream;
    engine::LineId line = 0;
    std::string call = {};    // Empty for a launch.
    std::string kernel = {};  // Empty for a call.
    std::vector<Footprint> footprints = {};
    std::set<cudaTextureObject_t> textures = {};
    bool frees = false;
    bool prints = false;
    std::uint64_t time = 0;  // All work and all events are numbered in the order of their issue.
};

class StreamOrder {
public:
    using Visit = std::function<bool(const Work& now, const Work& earlier)>;

    // First visits the unfinished work that the new piece does not wait for, from the latest
    // of each stream backwards, until a visit returns true.
    void add(Work work, const Visit& unordered);

    void record(cudaEvent_t event, Stream stream);
    void make_wait(Stream stream, cudaEvent_t event);

    // What the host has waited for is finished, and is forgotten.
    void finish(Stream stream);
    void finish(cudaEvent_t event) { finish(events_[event]); }
    void finish_all() { queues_.clear(); }

    [[nodiscard]] bool is_finished(cudaEvent_t event) const;
    // The first piece of unfinished work that passes the test, or null.
    [[nodiscard]] const Work* find(const std::function<bool(const Work&)>& test) const;
    // Quick. If this is false, no unfinished work clashes with such a use.
    [[nodiscard]] bool may_clash(Operation operation, Range range) const;
    [[nodiscard]] bool is_idle() const { return queues_.empty(); }

private:
    // For each stream, by its number: the latest time that something comes after.
    using Clock = std::map<std::uint64_t, std::uint64_t>;

    // Of a stream that has something unfinished.
    struct Queue {
        Stream stream;
        Clock clock = {};
        std::deque<Work> work = {};
        Outline outline = {};
        std::uint64_t finished_until = 0;
    };

    Queue& step(Stream stream);
    void join(Clock& clock, const Clock& other) const;
    void finish(const Clock& clock);

    std::map<std::uint64_t, Queue> queues_;
    std::map<cudaEvent_t, Clock> events_;
    std::uint64_t time_ = 0;
};

}  // namespace warpsim::trace
