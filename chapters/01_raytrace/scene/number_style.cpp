#include "chapters/01_raytrace/scene/number_style.hpp"

namespace warpbook {

void NumberStyle::learn(const WrittenNumber& number) {
    if (number.ambiguous) return;
    point_.decimal |= number.decimal_mark == '.';
    comma_.decimal |= number.decimal_mark == ',';
    point_.thousands |= number.group_mark == '.';
    comma_.thousands |= number.group_mark == ',';
}

NumberStyle::Meaning NumberStyle::meaning_of(char mark, char separator) const {
    const Uses& same = mark == '.' ? point_ : comma_;
    const Uses& other = mark == '.' ? comma_ : point_;
    if (same.decimal) return same.thousands || other.decimal ? Meaning::unknown : Meaning::decimal;
    if (same.thousands) return Meaning::thousands;
    if (other.decimal) {
        // Only a spreadsheet writes a quoted "1,234" beside 0.5. But 1.234 beside 0,5 may as well
        // be a row added by hand.
        return mark == ',' && separator == ',' ? Meaning::thousands : Meaning::unknown;
    }
    // Semicolons come from the countries where a point groups thousands.
    return mark == '.' && separator != ';' ? Meaning::decimal : Meaning::unknown;
}

}  // namespace warpbook
