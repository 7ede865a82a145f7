#include "common/ladder/entry.hpp"

#include <fmt/core.h>

#include "common/base/error.hpp"
#include "common/base/text.hpp"

namespace warpbook {
namespace {

const Entry& best_entry(const std::vector<Entry>& entries) {
    const Entry* highest = nullptr;
    const Entry* favourite = nullptr;
    std::string refusals;
    for (const Entry& entry : entries) {
        if (entry.kind != Kind::rung) continue;
        if (!entry.refusal.empty()) {
            refusals += fmt::format("\n  {}: {}", entry.name, entry.refusal);
            continue;
        }
        highest = &entry;
        if (entry.preferred) {
            favourite = &entry;
        }
    }
    if (highest == nullptr) {
        throw InputError("no rung can take this input:" + refusals);
    }
    return favourite != nullptr ? *favourite : *highest;
}

}  // namespace

const Entry& find_entry(const std::vector<Entry>& entries, const std::string& name) {
    std::vector<std::string> rungs;
    for (const Entry& entry : entries) {
        if (entry.name == name) return entry;
        if (entry.kind == Kind::rung) rungs.push_back(entry.name);
    }
    throw InputError("there is no rung called '{}'. The rungs are: {}", name, listed(rungs));
}

const Entry& usable_entry(const std::vector<Entry>& entries, const std::string& name) {
    const Entry& entry = name.empty() ? best_entry(entries) : find_entry(entries, name);
    if (!entry.refusal.empty()) {
        throw InputError("the rung '{}' cannot run this: {}", name, entry.refusal);
    }
    return entry;
}

}  // namespace warpbook
