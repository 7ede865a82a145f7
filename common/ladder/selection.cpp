#include "common/ladder/selection.hpp"

#include <algorithm>
#include <utility>

#include "common/cuda/check.hpp"

namespace warpbook {

Selection::Selection(std::vector<Entry> entries, const std::string& name)
    : entries_(std::move(entries)) {
    select(name);
}

void Selection::switch_to(std::vector<Entry> entries) {
    const std::string name = wanted_;
    const bool takes_job = std::ranges::any_of(
        entries, [&](const Entry& entry) { return entry.name == name && entry.refusal.empty(); });
    *this = Selection(std::move(entries), takes_job ? name : "");
    wanted_ = name;
}

std::vector<Menu::Item> Selection::items() const {
    std::vector<Item> rungs;
    for (const Entry& entry : entries_) {
        if (entry.kind == Kind::rung) {
            rungs.push_back({entry.name, entry.idea, entry.refusal});
        }
    }
    return rungs;
}

void Selection::select(const std::string& name) {
    const Entry& entry = usable_entry(entries_, name);
    run_ = entry.prepare();
    current_ = &entry - entries_.data();
    wanted_ = name;
}

void Selection::run_and_wait() const {
    run();
    finish_launches("the rung '" + current().name + "'");
}

}  // namespace warpbook
