#pragma once

#include "common/io/numbers.hpp"

namespace warpbook {

// Learns from a table's clear numbers what its ambiguous ones mean.
class NumberStyle {
public:
    enum class Meaning { decimal, thousands, unknown };

    void learn(const WrittenNumber& number);

    // What `mark` means in the ambiguous numbers of a table whose cells `separator` divides.
    [[nodiscard]] Meaning meaning_of(char mark, char separator) const;

private:
    struct Uses {
        bool decimal = false;
        bool thousands = false;
    };
    Uses point_;
    Uses comma_;
};

}  // namespace warpbook
