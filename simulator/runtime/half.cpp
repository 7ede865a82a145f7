// A half has a sign bit, 5 bits of exponent and 10 of fraction. Not every compiler has such a type,
// so it is converted with integers.

#include <bit>
#include <cstdint>
#include <warpsim/library_primitives.hpp>

using warpsim::Rounding;

namespace {

constexpr unsigned sign_bit = 0x8000;
constexpr unsigned infinity = 0x7c00;
constexpr unsigned largest = 0x7bff;
constexpr unsigned not_a_number = 0x7fff;  // The only one that a card's arithmetic makes.
constexpr int fraction_bits = 10;
constexpr int least_exponent = -14;

constexpr int double_fraction_bits = 52;
constexpr int double_bias = 1023;
constexpr std::uint64_t one = 1;

}  // namespace

unsigned short __warpsim_to_half(double value, Rounding rounding) {
    const auto bits = std::bit_cast<std::uint64_t>(value);
    const unsigned sign = bits >> 48 & sign_bit;
    if (__builtin_isnan(value)) return not_a_number;
    if (__builtin_isinf(value)) return sign | infinity;
    if (value == 0) return sign;

    const int exponent = static_cast<int>(bits >> double_fraction_bits & 0x7ff) - double_bias;
    const std::uint64_t leading_one = one << double_fraction_bits;
    const std::uint64_t digits = leading_one | (bits & (leading_one - 1));
    // Below the least exponent a half is subnormal: it keeps fewer digits, and in the end none.
    const int shortfall = exponent < least_exponent ? least_exponent - exponent : 0;
    const int dropped = double_fraction_bits - fraction_bits + (shortfall < 16 ? shortfall : 16);

    // What is added before the digits are dropped decides the rounding. A tie goes to the even one.
    const bool outwards = rounding == (sign != 0 ? Rounding::down : Rounding::up);
    const bool nearest = rounding == Rounding::nearest;
    const std::uint64_t nudge = nearest    ? (one << (dropped - 1)) - 1 + (digits >> dropped & 1)
                                : outwards ? (one << dropped) - 1
                                           : 0;
    // The leading one, and any carry from rounding, add to the exponent's field.
    const unsigned size = ((exponent + shortfall - least_exponent) << fraction_bits) +
                          static_cast<unsigned>((digits + nudge) >> dropped);
    const unsigned limit = nearest || outwards ? infinity : largest;
    return sign | (size < limit ? size : limit);
}

double __warpsim_from_half(unsigned short bits) {
    const unsigned size = bits & ~sign_bit;
    // As a float this is 0x7fffffff, a card's NaN.
    if (size > infinity) return std::bit_cast<double>(std::uint64_t{0x7fffffffe0000000});
    const unsigned field = size >> fraction_bits;
    const unsigned doublings = field > 0 ? field - 1 : 0;
    const std::int64_t digits = size - (doublings << fraction_bits);
    const double value =
        size == infinity ? __builtin_inf() : static_cast<double>(digits << doublings) * 0x1p-24;
    // Signs are hard to predict, so this one is copied without a branch.
    const std::uint64_t sign = std::uint64_t{bits & sign_bit} << 48;
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) | sign);
}
