#pragma once

#include <optional>
#include <string_view>

namespace warpbook {

// A number as people write it, with the marks it used: '.', ',' or 0 for none.
struct WrittenNumber {
    double value = 0;
    char decimal_mark = 0;
    char group_mark = 0;

    // "1,234" and "1.234" are near one in some countries and near a thousand in others. They are
    // read as the former, and only the rest of the table can say if that is right.
    bool ambiguous = false;
};

// Reads "-1.5", "1,5", "+2e-3", "1,234.5", "1.234,5", "1 234", "50%", "(3)" and the Unicode minus,
// whatever the locale. Empty for anything else, NaN included; a number past the range of double is
// infinite. A `known_group_mark` settles the ambiguous numbers that use it.
[[nodiscard]] std::optional<WrittenNumber> parse_number(std::string_view text,
                                                        char known_group_mark = 0);

}  // namespace warpbook
