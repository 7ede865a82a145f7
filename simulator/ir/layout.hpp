#pragma once

// An order of a function's blocks in which each comes after those that lead to it, and each loop
// stays in one piece. A warp always runs the lanes that are furthest behind in this order, so lanes
// that part at a branch meet again after it, and those that leave a loop wait for the others.

#include "module.hpp"

namespace warpsim::ir {

class Layout {
public:
    // A block, or the end of the loop that begins with that block.
    struct Entry {
        int block;
        bool ends_loop;
    };

    explicit Layout(const Function& function);

    // Blocks that cannot be reached are left out.
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    [[nodiscard]] const std::vector<int>& successors(int block) const { return successors_[block]; }

    [[nodiscard]] bool goes_back(int from, int to) const { return place_[to] <= place_[from]; }
    // The first block of the innermost loop around a block, or -1.
    [[nodiscard]] int loop_of(int block) const { return loop_[block]; }
    [[nodiscard]] bool is_inside(int block, int loop) const {
        return place_[loop] <= place_[block] && place_[block] < end_[loop];
    }

private:
    void arrange(const std::vector<int>& blocks, int loop);
    [[nodiscard]] std::vector<std::vector<int>> components(const std::vector<int>& blocks,
                                                           int loop) const;

    std::vector<std::vector<int>> successors_;
    std::vector<Entry> entries_;
    std::vector<int> place_;
    std::vector<int> end_;
    std::vector<int> loop_;
};

}  // namespace warpsim::ir
