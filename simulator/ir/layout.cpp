#include "layout.hpp"

#include <algorithm>
#include <set>

namespace warpsim::ir {

Layout::Layout(const Function& function)
    : successors_(function.blocks.size()),
      place_(function.blocks.size(), -1),
      end_(function.blocks.size(), -1),
      loop_(function.blocks.size(), -1) {
    std::vector<int> reached = {0};
    std::set<int> seen = {0};
    for (size_t i = 0; i < reached.size(); ++i) {
        const int block = reached[i];
        for (const std::string_view label : function.blocks[block].instructions.back().labels) {
            const int next = function.block_numbers.at(label);
            successors_[block].push_back(next);
            if (seen.insert(next).second) reached.push_back(next);
        }
        // What is explored first ends up last, so this keeps the order of the source.
        std::ranges::sort(successors_[block], std::greater());
    }
    arrange(reached, -1);
}

// The sets of blocks that can all reach each other without going back to the start of `loop`. Each
// set comes after all that it leads to. This is Tarjan's algorithm.
std::vector<std::vector<int>> Layout::components(const std::vector<int>& blocks, int loop) const {
    constexpr int unseen = -1;
    constexpr int finished = INT32_MAX;
    std::unordered_map<int, int> depth;
    for (const int block : blocks) depth[block] = unseen;
    std::vector<int> stack;
    std::vector<std::vector<int>> found;
    const auto visit = [&](const auto& self, int block) -> int {
        const int own = depth[block] = stack.size();
        int lowest = own;
        stack.push_back(block);
        for (const int next : successors_[block]) {
            if (next != loop && depth.contains(next)) {
                lowest = std::min(lowest, depth[next] == unseen ? self(self, next) : depth[next]);
            }
        }
        if (lowest == own) {
            found.emplace_back(stack.begin() + own, stack.end());
            stack.resize(own);
            for (const int member : found.back()) depth[member] = finished;
        }
        return lowest;
    };
    visit(visit, blocks[0]);
    return found;
}

// `blocks` are the whole function or one loop, with the block at which it is entered first.
void Layout::arrange(const std::vector<int>& blocks, int loop) {
    const std::vector<std::vector<int>> sets = components(blocks, loop);
    for (auto set = sets.rbegin(); set != sets.rend(); ++set) {
        const int first = set->front();
        if (first != loop &&
            (set->size() > 1 || std::ranges::count(successors_[first], first) > 0)) {
            arrange(*set, first);
            end_[first] = entries_.size();
            entries_.push_back({first, true});
        } else {
            place_[first] = entries_.size();
            loop_[first] = loop;
            entries_.push_back({first, false});
        }
    }
}

}  // namespace warpsim::ir
