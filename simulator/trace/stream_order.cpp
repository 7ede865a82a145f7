#include "stream_order.hpp"

#include <algorithm>

namespace warpsim::trace {
namespace {

// A loop issues the same few pieces of work again and again, and only the latest of each matters.
constexpr size_t longest_loop = 8;

bool wait_for_each_other(Stream a, Stream b) {
    using enum Stream::Kind;
    return (a.kind == legacy || b.kind == legacy) && a.kind != non_blocking &&
           b.kind != non_blocking;
}

}  // namespace

void StreamOrder::join(Clock& clock, const Clock& other) const {
    for (const auto& [number, time] : other) {
        if (queues_.contains(number)) clock[number] = std::max(clock[number], time);
    }
}

// Moves the stream's clock on, for the next thing in it.
StreamOrder::Queue& StreamOrder::step(Stream stream) {
    Queue& queue = queues_.try_emplace(stream.number, Queue{stream}).first->second;
    for (const auto& [number, other] : queues_) {
        if (&other != &queue && wait_for_each_other(stream, other.stream))
            join(queue.clock, other.clock);
    }
    queue.clock[stream.number] = ++time_;
    return queue;
}

void StreamOrder::add(Work work, const Visit& unordered) {
    Queue& queue = step(work.stream);
    for (const auto& [number, other] : queues_) {
        const auto may_clash = [&outline = other.outline](const Footprint& footprint) {
            return outline.may_clash(footprint.operation, footprint.extent());
        };
        if (std::ranges::none_of(work.footprints, may_clash)) continue;
        const auto known = queue.clock.find(number);
        const std::uint64_t until = known != queue.clock.end() ? known->second : 0;
        for (auto earlier = other.work.rbegin(); earlier != other.work.rend(); ++earlier) {
            if (earlier->time <= until || unordered(work, *earlier)) break;
        }
    }
    const auto recent = queue.work.end() - std::min(queue.work.size(), longest_loop);
    const auto same = std::find_if(recent, queue.work.end(), [&](const Work& earlier) {
        return earlier.footprints == work.footprints && earlier.textures == work.textures &&
               earlier.prints == work.prints;
    });
    if (same != queue.work.end()) queue.work.erase(same);
    for (const Footprint& footprint : work.footprints) queue.outline.add(footprint);
    work.time = time_;
    queue.work.push_back(std::move(work));
}

void StreamOrder::record(cudaEvent_t event, Stream stream) {
    events_[event] = step(stream).clock;
}

void StreamOrder::make_wait(Stream stream, cudaEvent_t event) {
    join(step(stream).clock, events_[event]);
}

// A wait for the default stream is one for the blocking streams too, but not the other way round.
void StreamOrder::finish(Stream stream) {
    if (stream.kind == Stream::Kind::legacy) step(stream);
    if (const auto found = queues_.find(stream.number); found != queues_.end())
        finish(Clock(found->second.clock));
}

void StreamOrder::finish(const Clock& clock) {
    for (const auto& [number, time] : clock) {
        const auto found = queues_.find(number);
        if (found == queues_.end()) continue;
        Queue& queue = found->second;
        queue.finished_until = std::max(queue.finished_until, time);
        while (!queue.work.empty() && queue.work.front().time <= time) queue.work.pop_front();
        if (queue.clock[number] <= time) queues_.erase(found);
    }
}

bool StreamOrder::is_finished(cudaEvent_t event) const {
    return std::ranges::all_of(events_.at(event), [&](const auto& entry) {
        const auto found = queues_.find(entry.first);
        return found == queues_.end() || found->second.finished_until >= entry.second;
    });
}

bool StreamOrder::may_clash(Operation operation, Range range) const {
    return std::ranges::any_of(queues_, [&](const auto& entry) {
        return entry.second.outline.may_clash(operation, range);
    });
}

const Work* StreamOrder::find(const std::function<bool(const Work&)>& test) const {
    for (const auto& [number, queue] : queues_) {
        const auto found = std::ranges::find_if(queue.work, test);
        if (found != queue.work.end()) return &*found;
    }
    return nullptr;
}

}  // namespace warpsim::trace
