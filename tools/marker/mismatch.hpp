#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/exercise/problem.hpp"

namespace warpbook::exercise {

// An output beside what it should be, value by value.
struct Comparison {
    const Argument& argument;
    const std::vector<std::uint8_t>& bytes;

    [[nodiscard]] double actual(std::size_t i) const;
    [[nodiscard]] double expected(std::size_t i) const;
    [[nodiscard]] bool wrong(std::size_t i) const;
    [[nodiscard]] bool looks_fresh(std::size_t i) const;  // as if nothing had written it
    [[nodiscard]] std::string text(double value) const;
};

// How an array, as an answer left it, differs from what it should be; or "".
std::string first_mismatch(const Argument& argument, const std::vector<std::uint8_t>& actual);

// Writes expected.png, actual.png and difference.png of an output, making the folder if need be.
// Returns false, and writes nothing, if they would be huge.
bool write_pictures(const Argument& argument, const std::vector<std::uint8_t>& actual,
                    const std::string& folder);

}  // namespace warpbook::exercise
