#pragma once

#include <string>
#include <vector>

#include "common/display/panel.hpp"
#include "common/ladder/entry.hpp"

namespace warpbook {

// The rung in use for one job, which a window can switch while it runs.
class Selection final : public Menu {
public:
    Selection() = default;  // of no use before switch_to()

    // An empty name means the best rung. Throws InputError if the named one refuses the job.
    Selection(std::vector<Entry> entries, const std::string& name);

    // For when a window's controls have changed the job: keeps the user's rung if it takes the
    // new job, and falls back on the best one if not.
    void switch_to(std::vector<Entry> entries);

    // Gives up the job and the rung's memory, so that the card need not hold two jobs at once.
    void release() {
        run_ = {};
        entries_.clear();
    }

    // The rungs, without the rivals.
    [[nodiscard]] std::vector<Item> items() const override;
    [[nodiscard]] Item chosen() const override { return {current().name, current().idea, ""}; }
    [[nodiscard]] const Entry& current() const { return entries_[current_]; }

    // The name that the user asked for, or "" if they left the choice to us.
    [[nodiscard]] const std::string& wanted() const { return wanted_; }

    void select(const std::string& name) override;

    // Repeats the rung's set-up, for when the input that it copied has changed.
    void prepare_again() { run_ = current().prepare(); }

    // Queues the rung's kernels.
    void run() const { run_(); }

    // Also waits for them, and throws Failure if one failed.
    void run_and_wait() const;

private:
    std::vector<Entry> entries_;
    std::size_t current_ = 0;
    std::string wanted_;
    Run run_;
};

}  // namespace warpbook
