#pragma once

// What the two runs of a traced launch have in common.

#include <functional>

#include "findings.hpp"
#include "runtime/kernel_heap.hpp"

namespace warpsim::trace {

// The blocks of a launch that are counted, and checked for races and unset reads.
class Sample {
public:
    // With a size of 0, all of them. Else one block from each of so many equal parts of the grid.
    // Its place in the part is scrambled, or else the sample could be one column of a 2D grid.
    Sample(std::uint64_t blocks, std::uint64_t size) {
        for (std::uint64_t part = 0; size < blocks && part < size; ++part) {
            const std::uint64_t first = part * (blocks / size) + part * (blocks % size) / size;
            chosen_.push_back(first + ((part + 1) * 0x9e3779b97f4a7c15 >> 32) % (blocks / size));
        }
    }

    [[nodiscard]] bool has(std::uint64_t block) const {
        return chosen_.empty() || std::ranges::binary_search(chosen_, block);
    }

private:
    std::vector<std::uint64_t> chosen_;
};

class Pass : public engine::Watcher {
public:
    struct Setting {
        Findings* findings;  // Null if faults are known already.
        const Sample& sample;
        std::uint64_t step_limit;
        std::function<bool(std::uint64_t block)> goes_on;
    };

    explicit Pass(Setting setting) : setting_(std::move(setting)) {}

    bool goes_on() override { return setting_.goes_on(last_block_); }
    void begin_block(const engine::Block& block) override { last_block_ = block.index; }

    void* allocate(size_t bytes) override { return kernel_heap::allocate_apart(bytes); }

    void fail(const engine::Failure& failure) override {
        met_step_limit = failure.kind == engine::Failure::Kind::step_limit;
        if (setting_.findings != nullptr) setting_.findings->failure(failure, setting_.step_limit);
    }

    bool met_step_limit = false;

protected:
    Setting setting_;
    std::uint64_t last_block_ = 0;
};

}  // namespace warpsim::trace
