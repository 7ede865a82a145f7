#include "findings.hpp"

#include "elements.hpp"

namespace warpsim::trace {
namespace {

using engine::Failure;
using engine::Misuse;
using std::to_string;

// "5", "(5, 2)" or "(5, 2, 1)": as many coordinates as the launch has.
std::string spell(std::uint64_t index, const Extent& size) {
    const Extent at = engine::coordinates(index, size);
    if (size[1] == 1 && size[2] == 1) return to_string(at[0]);
    return "(" + to_string(at[0]) + ", " + to_string(at[1]) +
           (size[2] == 1 ? "" : ", " + to_string(at[2])) + ")";
}

constexpr const char* barrier_fix =
    "Move __syncthreads() out of the branch or loop, so that every thread of the block reaches it.";
constexpr const char* fence_fix =
    "An atomic or a flag orders other memory only with a fence: call __threadfence() after the "
    "writes, before you release the lock or send the signal. __threadfence_block() is enough only "
    "within one block.";
constexpr const char* warp_fix =
    "Only lanes of one warp share this data, but they need not run in step, even with volatile: "
    "put __syncwarp() or __syncthreads() between each read and each write.";

}  // namespace

std::string Findings::who(Place place) const {
    return "thread " + spell(place.thread, launch_->block) + " of block " +
           spell(place.block, launch_->grid);
}

std::string Findings::where(LineId line, LineId seen_from) const {
    const ir::SourceLine& place = program_.line(line);
    return (place.file == program_.line(seen_from).file ? "line " : place.file + ":") +
           to_string(place.line);
}

Finding* Findings::add_in(const std::string& kernel, const char* kind, LineId line, LineId other,
                          std::uint64_t count) {
    const auto [place, is_new] = known_.try_emplace(
        {kind, std::min(line, other), std::max(line, other), kernel}, report_.findings.size());
    if (!is_new) {
        report_.findings[place->second].count += count;
        return nullptr;
    }
    report_.findings.push_back({kind, line != 0 ? program_.line(line).file : "",
                                program_.line(line).line,
                                other != 0 ? program_.line(other).file : "",
                                program_.line(other).line, kernel, "", "", count});
    return &report_.findings.back();
}

void Findings::add(const char* kind, Place place, const std::string& what, const char* fix,
                   LineId other) {
    if (Finding* finding = add(kind, place.line, other)) {
        finding->message = who(place) + what;
        finding->fix = fix;
    }
}

void Findings::add_for_host(const char* kind, LineId line, LineId other, const std::string& kernel,
                            const std::string& message, const char* fix) {
    if (Finding* finding = add_in(kernel, kind, line, other, 1)) {
        finding->message = message;
        finding->fix = fix;
    }
}

void Findings::put_first(const std::vector<Finding>& findings) {
    report_.findings.insert(report_.findings.begin(), findings.begin(), findings.end());
    for (auto& [key, index] : known_) index += findings.size();
}

void Findings::race(const Region& region, const Use& now, const Rival& earlier) {
    const Operation operation = now.access.operation;
    for (UnsetRead& read : unset_reads_) {
        read.is_doubtful |= operation == Operation::store &&
                            read.address < now.address() + now.access.bytes &&
                            now.address() < read.address + read.bytes;
    }
    // The finding is at the access that sees the wrong value.
    Rival first{operation, now.place(), false};
    Rival second = earlier;
    if (first.operation != Operation::load && second.operation != Operation::store)
        std::swap(first, second);
    auto race = std::ranges::find_if(races_, [&](const Race& known) {
        return std::minmax(known.line, known.other_line) ==
               std::minmax(first.place.line, second.place.line);
    });
    if (race == races_.end())
        race =
            races_.insert(race, {first.place.line, second.place.line, region.name, region.space()});
    ++race->count;
    race->has_atomic |= operation == Operation::atomic || earlier.operation == Operation::atomic;
    race->has_two_writes |= first.operation == Operation::store;
    race->has_read |= first.operation == Operation::load;
    race->lacks_only_fence &= earlier.lacks_only_fence;
    const int reach = first.place.block != second.place.block               ? 2
                      : first.place.thread / 32 != second.place.thread / 32 ? 1
                                                                            : 0;
    if (reach > race->reach) {
        race->reach = reach;
        race->line = first.place.line;
        race->other_line = second.place.line;
        race->message = who(first.place) + describe(region, now, first.operation) + ", and " +
                        who(second.place) + verb(second.operation) + "it at " +
                        where(second.place.line, first.place.line) +
                        " with nothing to order the two";
    }
}

const char* Findings::fix_for(const Race& race) const {
    // What one pair of lines shows may be only a part of what goes wrong in the array.
    int reach = 0;
    for (const Race& other : races_)
        reach = other.array == race.array ? std::max(reach, other.reach) : reach;
    const bool one_line = race.line == race.other_line;
    if (race.has_atomic && reach == 2) {
        return "Other blocks change this element with atomics. Use an atomic here too, such as "
               "atomicExch to release a lock, or do this before or after the launch.";
    }
    if (race.lacks_only_fence) return fence_fix;
    if (one_line && race.has_read && (race.has_two_writes || same_values_.contains(race.line))) {
        return "Several threads update one element: use an atomic such as atomicAdd, or give each "
               "its own.";
    }
    if (reach == 2) {
        return race.has_read ? "Blocks run in any order, and no barrier joins them: write the "
                               "results to a second array, or split the work into two launches."
                             : "Blocks run in any order: give each its own elements, use atomics, "
                               "or split the work into two launches.";
    }
    if (one_line && !race.has_read)
        return "Give each thread its own element, let only one of them write, or use an atomic.";
    if (reach == 0) return warp_fix;
    if (race.space == Space::global && race.has_read) {
        return "Write the results to a second array; __syncthreads() between the two accesses is "
               "enough only if no other block uses these elements.";
    }
    return one_line ? "Read into a variable, call __syncthreads(), and only then write; or write "
                      "to a second array."
                    : "Put __syncthreads() between the two accesses.";
}

// One mistake is one finding, at its first line. That goes for a missing fence, for a warp that
// counts on running in step through an array, and for a write that several lines race with.
void Findings::report_races() {
    std::map<std::tuple<const char*, std::string, LineId>, size_t> known;
    std::vector<std::pair<const Race*, std::uint64_t>> mistakes;
    for (const Race& race : races_) {
        // The advice about a copy that nothing waits for covers the races with that copy.
        if (unawaited_.contains(race.line) || unawaited_.contains(race.other_line)) continue;
        const char* fix = fix_for(race);
        const bool is_idiom = fix == fence_fix || fix == warp_fix;
        const auto [place, is_new] = known.try_emplace(
            {fix, fix == fence_fix ? "" : race.array, is_idiom ? 0 : race.other_line},
            mistakes.size());
        auto& [first, count] = is_new ? mistakes.emplace_back(&race, 0) : mistakes[place->second];
        first = program_.line(race.line).line < program_.line(first->line).line ? &race : first;
        count += race.count;
    }
    for (const auto& [race, count] : mistakes) {
        if (Finding* finding = add("race", race->line, race->other_line, count)) {
            finding->message = race->message;
            finding->fix = fix_for(*race);
        }
    }
    for (const auto& [line, array] : same_values_) {
        const auto is_here = [here = line](const Race& race) {
            return race.line == here || race.other_line == here;
        };
        if (std::ranges::none_of(races_, is_here)) {
            note(line, "several threads write the same value to one element of " + array +
                           "; that is a race if other data can make the values differ");
        }
    }
}

void Findings::unawaited_copy(const Region& region, const Use& use, Place copy, bool is_committed) {
    // A missing wait is one mistake, which is reported where the array is first used.
    const Place place = use.place();
    const auto [first_use, first_copy] =
        unawaited_arrays_.try_emplace(region.start, place.line, copy.line).first->second;
    unawaited_.insert(copy.line);
    if (Finding* finding = add("missing-sync", first_use, first_copy)) {
        finding->message = who(place) + describe(region, use) +
                           ", but the asynchronous copy that " + who(copy) + " started at " +
                           where(copy.line, place.line) +
                           (is_committed ? " has not been waited for" : " has not been committed");
        finding->fix =
            "Call __pipeline_commit() after the copies, then __pipeline_wait_prior(n), which waits "
            "for all but the last n commits, and then __syncthreads() if other threads use the "
            "data.";
    }
}

void Findings::same_value_writes(const Region& region, LineId line) {
    same_values_.try_emplace(line, region.name);
}

void Findings::unset_read(const Region& region, const Use& use) {
    const Place place = use.place();
    const auto known = std::ranges::find_if(unset_reads_, [&](const UnsetRead& read) {
        return read.line == place.line && read.array == region.start;
    });
    if (known != unset_reads_.end()) {
        ++known->count;
        return;
    }
    unset_reads_.push_back({place.line, region.start,
                            who(place) + describe(region, use) + ", which nothing has written",
                            region.space(), use.address(), use.access.bytes, place.block});
}

void Findings::forget_unset_reads(std::uint64_t block) {
    for (UnsetRead& read : unset_reads_) read.is_doubtful |= read.block == block;
}

void Findings::end_launch(bool has_failed_call) {
    report_races();
    // An array that was not filled is one mistake, which is reported where it is first read.
    std::set<Address> arrays;
    for (const UnsetRead& read : unset_reads_) {
        if (has_failed_call && read.space == Space::global) continue;
        if (read.is_doubtful || !arrays.insert(read.array).second) continue;
        if (Finding* finding = add("uninitialized-read", read.line, 0, read.count)) {
            finding->message = read.message;
            finding->fix = read.space == Space::shared
                               ? "Shared memory starts with junk: write every element that will be "
                                 "read, then call __syncthreads()."
                               : "Fill the memory first with cudaMemcpy, cudaMemset or a kernel, "
                                 "and check that the size given is in bytes.";
        }
    }
    races_.clear();
    unset_reads_.clear();
    same_values_.clear();
    unawaited_.clear();
    unawaited_arrays_.clear();
    suspects_.clear();
}

void Findings::overrun(const Region& region, const Use& use) {
    add("out-of-bounds", use.place(),
        describe(region, use) + ", which has room for " + capacity(region, use),
        region.kind == Region::Kind::dynamic_shared
            ? "Check the index, and give the size in bytes as the launch's third argument: "
              "<<<grid, block, bytes>>>."
            : "Check the index against both ends of the array before using it, or make the array "
              "larger.");
}

void Findings::outside_row(const Region& region, const Use& use, std::int64_t index,
                           std::uint64_t size) {
    add("out-of-bounds", use.place(),
        describe(region, use) + ", but the index " + to_string(index) +
            " is outside its row or member, which has the elements 0 to " + to_string(size - 1),
        "Check each index against its own size before using it, or make the rows longer.");
}

void Findings::in_padding(const Region& region, const Use& use) {
    const size_t offset = use.address() - region.start;
    add("out-of-bounds", use.place(),
        verb(use.access.operation) + ("byte " + to_string(offset % region.rows.pitch)) +
            " of row " + to_string(offset / region.rows.pitch) + " of " + region.name +
            ", which is padding: a row has " + to_string(region.rows.bytes) +
            " bytes, and rows start " + to_string(region.rows.pitch) + " bytes apart",
        "Step from row to row by the pitch that cudaMallocPitch gave, which is in bytes, and check "
        "the column against the width.");
}

void Findings::suspect_parameter(const ir::PointerParameter& parameter, Address value) {
    suspects_[value] = {.start = value, .name = parameter.name, .shape = {parameter.element_bytes}};
}

void Findings::stray_pointer(const Use& use) {
    constexpr Address reach = 1 << 28;
    const auto after = suspects_.upper_bound(use.address());
    const Region* named =
        after != suspects_.begin() && use.address() - std::prev(after)->first < reach
            ? &std::prev(after)->second
            : nullptr;
    const std::string what =
        named != nullptr ? describe(*named, use) + " " : verb(use.access.operation);
    if (named != nullptr ? named->start == 0 : use.address() < 1 << 20) {
        add("out-of-bounds", use.place(), what + "through a null pointer",
            "Allocate the memory before the launch, and check what cudaMalloc returns.");
    } else if (named != nullptr) {
        add("out-of-bounds", use.place(),
            what + "through a host pointer, or one that was never set",
            "Pass memory from cudaMalloc, filled with cudaMemcpy; for a __device__ variable, pass "
            "the address that cudaGetSymbolAddress gives.");
    } else {
        add("out-of-bounds", use.place(), what + "at an address that is far from all device memory",
            "Look for an index far out of range, a pointer that was never set, or a host pointer "
            "inside data that was copied to the device. An object with virtual functions holds one "
            "unless a kernel made it.");
    }
}

void Findings::misuse(const Use& use, Misuse misuse, const Region* region) {
    switch (misuse) {
        case Misuse::stray_pointer:
            return stray_pointer(use);
        case Misuse::overrun:
            return overrun(*region, use);
        case Misuse::freed:
            return add("out-of-bounds", use.place(),
                       describe(*region, use) + ", which has been freed",
                       "Call cudaFree only after the last launch that uses the memory.");
        case Misuse::constant_write:
            return add("out-of-bounds", use.place(),
                       describe(*region, use) + ", which is read-only",
                       "Set it from the host with cudaMemcpyToSymbol, or make it __device__.");
        case Misuse::misaligned:
            return add("misaligned", use.place(),
                       describe(*region, use) + ", at byte " +
                           to_string(use.address() - region->start) +
                           ", which is not a multiple of " + to_string(use.access.alignment()),
                       "Cast to a wider type only where the address is a multiple of its size, and "
                       "handle the elements before that one at a time.");
    }
}

void Findings::skipped_barrier(Place waiting, Place skipping) {
    add("divergent-barrier", waiting,
        " waits at this barrier, but " + who(skipping) + " skips it and goes on to use memory at " +
            where(skipping.line, waiting.line),
        barrier_fix, skipping.line);
}

void Findings::absent_lane(Place place) {
    add("uninitialized-read", place,
        " stores a result that depends on this shuffle, which takes a value from a lane that has "
        "exited, does not exist or is not in the mask",
        "Launch whole warps and let idle lanes take part with a neutral value, or ignore what "
        "comes from beyond the last active lane.");
}

void Findings::division_by_zero(Place place) {
    add("kernel-failure", place, " divides an integer by zero",
        "Check the divisor first; a GPU goes on with a meaningless value.");
}

void Findings::failure(const Failure& failure, std::uint64_t step_limit) {
    const Place& place = failure.place;
    const Place& other = failure.other;
    switch (failure.kind) {
        case Failure::Kind::different_barriers:
            return add("divergent-barrier", other,
                       " waits at this barrier, but " + who(place) +
                           (place.line == other.line
                                ? " comes to this line by another branch or call"
                                : " waits at the one at " + where(place.line, other.line)),
                       barrier_fix, place.line);
        case Failure::Kind::stuck_warp:
            return add("divergent-barrier", place, " is stuck: " + failure.reason,
                       "Make every lane that the mask names reach the same call with that mask.",
                       other.line);
        case Failure::Kind::stuck_tile:
            return add("divergent-barrier", place, " is stuck: " + failure.reason,
                       "Make the block a whole number of tiles, and let every thread of a tile "
                       "reach the same call.");
        case Failure::Kind::step_limit:
            return add("step-limit", place,
                       " is still running here after its block has taken " + to_string(step_limit) +
                           " steps",
                       "Check that this loop and those around it end; if they do, raise --limit.");
        case Failure::Kind::other:
            return add("kernel-failure", place, " failed: " + failure.reason, failure.fix);
    }
}

void Findings::note(LineId line, const std::string& message) {
    if (notes_.emplace(line, message).second) {
        report_.notes.push_back(
            {line != 0 ? program_.line(line).file : "", program_.line(line).line, message});
    }
}

}  // namespace warpsim::trace
