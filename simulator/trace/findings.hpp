#pragma once

// Collects findings and notes, each once, and puts them into words.

#include <set>
#include <tuple>

#include "engine/program.hpp"
#include "engine/watcher.hpp"
#include "shadow.hpp"

namespace warpsim::trace {

using engine::Address;
using engine::LineId;
using engine::Place;
using engine::Region;

// One lane's part in an access.
struct Use {
    const engine::Access& access;
    int lane;

    [[nodiscard]] Address address() const { return access.addresses[lane]; }
    [[nodiscard]] Place place() const { return access.place(lane); }

    // The indices in the brackets, as the user's line has them, and the arrays that they index.
    [[nodiscard]] std::vector<std::pair<std::int64_t, const ir::Type*>> subscripts() const;
};

// The step of the user's that leads to an event, if that is inside a library's function.
std::pair<const engine::Frame*, const engine::Step*> users_step(const engine::Event& event);

// The pointer of an access as the user wrote it, and the frame that holds its indices. An atomic's
// is the first argument of the user's call.
std::pair<const engine::Frame*, const engine::Pointer*> users_pointer(const engine::Access& access);

class Findings {
public:
    Findings(const engine::Program& program, Report& report) : program_(program), report_(report) {}

    void begin_launch(const LaunchReport& launch) { launch_ = &launch; }
    // If a failed call has left memory unfilled, reading that is no second mistake.
    void end_launch(bool has_failed_call);

    // A parameter of the kernel that points to no device memory, which is no fault until it is
    // used.
    void suspect_parameter(const ir::PointerParameter& parameter, Address value);

    // Races are held back until the launch ends, because the advice depends on all their threads.
    struct Rival {
        Operation operation;
        Place place;
        bool lacks_only_fence;
    };
    void race(const Region& region, const Use& now, const Rival& earlier);
    void unawaited_copy(const Region& region, const Use& use, Place copy, bool is_committed);
    void same_value_writes(const Region& region, LineId line);

    // Held back too: a read that only came before its write is a race instead.
    void unset_read(const Region& region, const Use& use);
    // In a block that was cut short, the write that a read came before may never have run.
    void forget_unset_reads(std::uint64_t block);

    void misuse(const Use& use, engine::Misuse misuse, const Region* region);
    void outside_row(const Region& region, const Use& use, std::int64_t index, std::uint64_t size);
    void in_padding(const Region& region, const Use& use);
    void skipped_barrier(Place waiting, Place skipping);
    void absent_lane(Place place);
    void division_by_zero(Place place);
    void failure(const engine::Failure& failure, std::uint64_t step_limit);

    // The kernel and the other line are those of the work that is involved, if any is.
    void add_for_host(const char* kind, LineId line, LineId other, const std::string& kernel,
                      const std::string& message, const char* fix);
    // For causes, of which the findings so far may be only the effects.
    void put_first(const std::vector<Finding>& findings);

    // "line 7", or with the file's name if that is not the one of `seen_from`.
    [[nodiscard]] std::string where(LineId line, LineId seen_from) const;

    void note(LineId line, const std::string& message);

private:
    struct Race {
        LineId line;
        LineId other_line;
        std::string array;
        Space space;
        std::string message = {};
        int reach = -1;  // 0 within a warp, 1 within a block, 2 between blocks.
        bool has_read = false;
        bool has_two_writes = false;
        bool has_atomic = false;
        bool lacks_only_fence = true;
        std::uint64_t count = 0;
    };
    struct UnsetRead {
        LineId line;
        Address array;
        std::string message;
        Space space;
        Address address;
        size_t bytes;
        std::uint64_t block;
        std::uint64_t count = 1;
        bool is_doubtful = false;
    };

    // Counts the finding. Returns it if it is new, for the caller to describe.
    Finding* add(const char* kind, LineId line, LineId other, std::uint64_t count = 1) {
        return add_in(launch_->kernel, kind, line, other, count);
    }
    Finding* add_in(const std::string& kernel, const char* kind, LineId line, LineId other,
                    std::uint64_t count);
    void add(const char* kind, Place place, const std::string& what, const char* fix,
             LineId other = 0);
    void overrun(const Region& region, const Use& use);
    void stray_pointer(const Use& use);
    [[nodiscard]] const char* fix_for(const Race& race) const;
    void report_races();
    [[nodiscard]] std::string who(Place place) const;

    const engine::Program& program_;
    Report& report_;
    const LaunchReport* launch_ = nullptr;
    std::map<std::tuple<std::string_view, LineId, LineId, std::string>, size_t> known_;
    std::set<std::pair<LineId, std::string>> notes_;

    // Of the running launch.
    std::vector<Race> races_;
    std::vector<UnsetRead> unset_reads_;
    std::map<LineId, std::string> same_values_;
    std::set<LineId> unawaited_;  // The lines of asynchronous copies that were used too soon.
    std::map<Address, std::pair<LineId, LineId>> unawaited_arrays_;  // The first use, and its copy.
    std::map<Address, Region> suspects_;
};

}  // namespace warpsim::trace
