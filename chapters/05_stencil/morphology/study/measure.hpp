#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "chapters/05_stencil/morphology/problem.hpp"
#include "chapters/05_stencil/morphology/study/experiments.hpp"
#include "common/ladder/timing.hpp"

namespace stencil::morphology {

struct Measurement {
    Timing timing = {};
    std::string refusal = {};  // if the rung cannot take this size, why; then there is no timing
};

// Erodes the built-in picture at one size. A rung that is in several experiments is timed once.
class Bench {
public:
    Bench(Extent size, std::uint64_t seed);

    [[nodiscard]] Extent size() const { return image_.size; }

    // Verifies, then times. Throws Failure for a wrong answer.
    const Measurement& measure(const Variant& variant);

private:
    Measurement on_device(const Variant& variant);
    [[nodiscard]] Measurement on_cpu(const Variant& variant) const;

    GreyImage image_;
    Variant prepared_;  // trial_ has its mask and its pixels a thread
    std::unique_ptr<Trial> trial_;
    std::map<std::string, Measurement> known_;
};

}  // namespace stencil::morphology
