#include "common/ladder/checker.hpp"

#include "common/base/error.hpp"
#include "common/cuda/check.hpp"
#include "common/cuda/memory.hpp"

namespace warpbook {

Verdict check_entry(Trial& trial, const Entry& entry) {
    if (!entry.refusal.empty()) return {entry.name, Verdict::Status::skipped, entry.refusal};
    trial.reset();
    const Run run = entry.prepare();
    run();
    finish_launches("'" + entry.name + "'");

    std::string problem = find_damaged_guard();
    if (problem.empty()) {
        problem = entry.verify ? entry.verify() : trial.verify();
    }
    return {entry.name, problem.empty() ? Verdict::Status::passed : Verdict::Status::failed,
            problem};
}

void require_right(Trial& trial, const Entry& entry) {
    const Verdict verdict = check_entry(trial, entry);
    if (verdict.status == Verdict::Status::passed) return;
    throw Failure("the rung '" + entry.name + "' is wrong on " + trial.description() + ": " +
                  verdict.reason);
}

std::vector<Entry> chosen_entries(Trial& trial, const std::string& only) {
    std::vector<Entry> entries = trial.entries();
    if (only.empty()) return entries;
    return {usable_entry(entries, only)};
}

std::vector<Verdict> check_ladder(const MakeTrial& make, const std::string& only,
                                  const std::function<void(const Trial&, const Verdict&)>& report) {
    const GuardedAllocations guards;
    const std::unique_ptr<Trial> trial = make();
    std::vector<Verdict> verdicts;
    for (const Entry& entry : chosen_entries(*trial, only)) {
        verdicts.push_back(check_entry(*trial, entry));
        if (report) {
            report(*trial, verdicts.back());
        }
    }
    return verdicts;
}

}  // namespace warpbook
