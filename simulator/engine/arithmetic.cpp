// Arithmetic as a card does it. Nothing here is undefined: a division by zero gives all ones.

#include <bit>
#include <cmath>
#include <warpsim/device_libm.hpp>

#include "code.hpp"

namespace warpsim::engine {
namespace {

using Wide = __uint128_t;

// An integer of any number of bits, held in a Word or a Wide.
template <class Bits>
struct Integer {
    using Signed = std::conditional_t<sizeof(Bits) == 8, long long, __int128_t>;
    Bits u;
    int bits;

    [[nodiscard]] Signed s() const {
        const Bits sign = Bits{1} << (bits - 1);
        return static_cast<Signed>((u ^ sign) - sign);
    }
};

template <class Work>
void on_words(const Step& step, unsigned lanes, Lanes* out, const Lanes* a, const Lanes* b,
              const Lanes* c) {
    using In = Integer<Word>;
    const int bits = step.bits;
    const Word kept = ~Word{0} >> (64 - step.out_bits);
    each(lanes, [&](int i) {
        (*out)[i] = Work()(In{(*a)[i], bits}, In{(*b)[i], bits}, In{(*c)[i], bits}) & kept;
    });
}

// Integers of over 64 bits are rare, so their loop is shared. The constant 0 has two registers.
using WideWork = Wide (*)(Integer<Wide> a, Integer<Wide> b, Integer<Wide> c);
__attribute__((noinline)) void each_wide(WideWork work, const Step& step, unsigned lanes,
                                         Lanes* out, std::array<const Lanes*, 3> in) {
    for_each_lane(lanes, [&](int i) {
        const auto read = [&](const Lanes* from) {
            return Integer<Wide>{step.bits > 64 ? Wide{from[1][i]} << 64 | from[0][i] : from[0][i],
                                 step.bits};
        };
        const Wide result =
            work(read(in[0]), read(in[1]), read(in[2])) & ~Wide{0} >> (128 - step.out_bits);
        out[0][i] = result;
        if (step.out_bits > 64) out[1][i] = result >> 64;
    });
}

template <class Work>
void on_wides(const Step& step, unsigned lanes, Lanes* out, const Lanes* a, const Lanes* b,
              const Lanes* c) {
    each_wide([](auto x, auto y, auto z) -> Wide { return Work()(x, y, z); }, step, lanes, out,
              {a, b, c});
}

template <class Real>
Real real_of(Word word) {
    return std::bit_cast<Real>(
        static_cast<std::conditional_t<sizeof(Real) == 4, unsigned, Word>>(word));
}

template <class Real, class Work>
void on_reals(const Step& /*step*/, unsigned lanes, Lanes* out, const Lanes* a, const Lanes* b,
              const Lanes* c) {
    each(lanes, [&](int i) {
        (*out)[i] =
            to_word(Work()(real_of<Real>((*a)[i]), real_of<Real>((*b)[i]), real_of<Real>((*c)[i])));
    });
}

// For functions that take long anyway, one loop does.
template <class Real>
__attribute__((noinline)) void each_slow(Real (*work)(Real, Real), unsigned lanes, Lanes* out,
                                         const Lanes* a, const Lanes* b) {
    for_each_lane(lanes, [&](int i) {
        (*out)[i] = to_word(work(real_of<Real>((*a)[i]), real_of<Real>((*b)[i])));
    });
}

template <class Real, class Work>
void on_slow_reals(const Step& /*step*/, unsigned lanes, Lanes* out, const Lanes* a, const Lanes* b,
                   const Lanes* /*c*/) {
    each_slow<Real>(Work(), lanes, out, a, b);
}

template <class Bits>
int leading_zeros(Integer<Bits> a) {
    int count = 0;
    while (count < a.bits && (a.u >> (a.bits - 1 - count) & 1) == 0) ++count;
    return count;
}

template <class Bits>
int set_bits(Bits bits) {
    return std::popcount(static_cast<Word>(bits)) +
           std::popcount(static_cast<Word>(Wide{bits} >> 64));
}

// Reverses the order of bits or of bytes.
template <class Bits>
Bits reversed(Integer<Bits> a, int unit) {
    Bits result = 0;
    for (int at = 0; at < a.bits; at += unit)
        result = result << unit | (a.u >> at & ((1U << unit) - 1));
    return result;
}

template <class Bits>
Bits funnel(Integer<Bits> high, Integer<Bits> low, int left) {
    return left == 0           ? high.u
           : left == high.bits ? low.u
                               : high.u << left | low.u >> (high.bits - left);
}

// The nearest number that fits in `bits` signed bits, of which there are at most 64.
__int128_t saturated(__int128_t exact, int bits) {
    const __int128_t most = (Wide{1} << (bits - 1)) - 1;
    return exact > most ? most : exact < -most - 1 ? -most - 1 : exact;
}

#define INTEGER(text, ...)                                                                      \
    if (name == text) {                                                                         \
        const auto work = []([[maybe_unused]] auto a, [[maybe_unused]] auto b,                  \
                             [[maybe_unused]] auto c) -> decltype(a.u) { return __VA_ARGS__; }; \
        return wide ? on_wides<decltype(work)> : on_words<decltype(work)>;                      \
    }

Compute find_integer(std::string_view name, bool wide) {
    INTEGER("add", a.u + b.u)
    INTEGER("sub", a.u - b.u)
    INTEGER("mul", a.u * b.u)
    INTEGER("and", a.u & b.u)
    INTEGER("or", a.u | b.u)
    INTEGER("xor", a.u ^ b.u)
    INTEGER("shl", b.u < a.bits + 0U ? a.u << b.u : 0)
    INTEGER("lshr", b.u < a.bits + 0U ? a.u >> b.u : 0)
    INTEGER("ashr", a.s() >> (b.u < a.bits + 0U ? b.u : a.bits - 1))
    INTEGER("udiv", b.u == 0 ? ~b.u : a.u / b.u)
    INTEGER("urem", b.u == 0 ? ~b.u : a.u % b.u)
    INTEGER("sdiv", b.u == 0 ? ~b.u : b.s() == -1 ? -a.u : decltype(a.u)(a.s() / b.s()))
    INTEGER("srem", b.u == 0 ? -1 : b.s() == -1 ? 0 : a.s() % b.s())
    INTEGER("icmp eq", a.u == b.u)
    INTEGER("icmp ne", a.u != b.u)
    INTEGER("icmp ult", a.u < b.u)
    INTEGER("icmp ule", a.u <= b.u)
    INTEGER("icmp slt", a.s() < b.s())
    INTEGER("icmp sle", a.s() <= b.s())
    INTEGER("trunc", a.u)
    INTEGER("sext", a.s())
    INTEGER("select", a.u != 0 ? b.u : c.u)
    INTEGER("umin", a.u < b.u ? a.u : b.u)
    INTEGER("umax", a.u > b.u ? a.u : b.u)
    INTEGER("smin", a.s() < b.s() ? a.u : b.u)
    INTEGER("smax", a.s() > b.s() ? a.u : b.u)
    INTEGER("ucmp", (a.u > b.u) - (a.u < b.u))
    INTEGER("scmp", (a.s() > b.s()) - (a.s() < b.s()))
    INTEGER("abs", a.s() < 0 ? -a.u : a.u)
    INTEGER("__warpsim_from_half", to_word(__warpsim_from_half(a.u)))
    return nullptr;
}

// These are too rare to be worth a loop each.
#define RARE(text, ...)                                                                \
    if (name == text) {                                                                \
        const auto work = []([[maybe_unused]] auto a, [[maybe_unused]] auto b,         \
                             [[maybe_unused]] auto c) -> Wide { return __VA_ARGS__; }; \
        return on_wides<decltype(work)>;                                               \
    }

Compute find_rare_integer(std::string_view name) {
    RARE("ctpop", set_bits(a.u))
    RARE("ctlz", leading_zeros(a))
    RARE("cttz", a.u == 0 ? a.bits : set_bits(~a.u & (a.u - 1)))
    RARE("bswap", reversed(a, 8))
    RARE("bitreverse", reversed(a, 1))
    RARE("fshl", funnel(a, b, c.u % a.bits))
    RARE("fshr", funnel(a, b, a.bits - c.u % a.bits))
    RARE("uadd.sat", (a.u + b.u) >> a.bits != 0 ? ~Wide{0} : a.u + b.u)
    RARE("usub.sat", a.u > b.u ? a.u - b.u : 0)
    RARE("sadd.sat", saturated(a.s() + b.s(), a.bits))
    RARE("ssub.sat", saturated(a.s() - b.s(), a.bits))
    RARE("uadd.with.overflow", (a.u + b.u) >> a.bits != 0)
    RARE("usub.with.overflow", a.u < b.u)
    RARE("umul.with.overflow", (a.u * b.u) >> a.bits != 0)
    RARE("sadd.with.overflow", saturated(a.s() + b.s(), a.bits) != a.s() + b.s())
    RARE("ssub.with.overflow", saturated(a.s() - b.s(), a.bits) != a.s() - b.s())
    RARE("smul.with.overflow", saturated(a.s() * b.s(), a.bits) != a.s() * b.s())
    return nullptr;
}

// The bit that llvm.is.fpclass has for this kind of number.
template <class Real>
int class_bit(Real x) {
    const int size = std::isinf(x) ? 3 : std::isnormal(x) ? 2 : x != 0 ? 1 : 0;
    return std::isnan(x) ? 1 : std::signbit(x) ? 5 - size : 6 + size;
}

template <class Real>
Wide clamped(Real x, int bits, bool is_signed) {
    const int size = is_signed ? bits - 1 : bits;
    const double limit = size == 128 ? 0x1p128 : static_cast<double>(Wide{1} << size);
    if (x >= limit) return ~Wide{0} >> (128 - size);
    if (is_signed && x < 0) return x <= -limit ? Wide{1} << size : -static_cast<Wide>(-x);
    return x > 0 ? static_cast<Wide>(x) : 0;
}

template <class Real, bool is_signed>
void to_integer(const Step& step, unsigned lanes, Lanes* out, const Lanes* a, const Lanes* /*b*/,
                const Lanes* /*c*/) {
    for_each_lane(lanes, [&](int i) {
        const Real x = real_of<Real>((*a)[i]);
        const bool is_small = x < 0x1p31F && x >= (is_signed ? -0x1p31F : 0) && step.out_bits >= 32;
        const Wide whole =
            is_small ? Wide(static_cast<int>(x)) : clamped(x, step.out_bits, is_signed);
        out[0][i] = whole & ~Wide{0} >> (128 - step.out_bits);
        if (step.out_bits > 64) out[1][i] = whole >> 64;
    });
}

#define REAL(text, ...)                                                        \
    if (name == text) {                                                        \
        const auto work = []([[maybe_unused]] Real a, [[maybe_unused]] Real b, \
                             [[maybe_unused]] Real c) { return __VA_ARGS__; }; \
        return on_reals<Real, decltype(work)>;                                 \
    }
#define SLOW(text, ...)                                                                        \
    if (name == text) {                                                                        \
        const auto work = [](Real a, [[maybe_unused]] Real b) -> Real { return __VA_ARGS__; }; \
        return on_slow_reals<Real, decltype(work)>;                                            \
    }
#define UNARY(function) SLOW(#function, std::function(a))
#define BINARY(function) SLOW(#function, std::function(a, b))
#define BESSEL(function) SLOW(#function, ::function(a))

template <class Real>
Compute find_real(std::string_view name) {
    REAL("fadd", a + b)
    REAL("fsub", a - b)
    REAL("fmul", a * b)
    REAL("fdiv", a / b)
    REAL("fneg", -a)
    REAL("fma", std::fma(a, b, c))
    REAL("fpext", static_cast<double>(a))
    REAL("fptrunc", static_cast<float>(a))
    REAL("__warpsim_to_half", __warpsim_to_half(a, static_cast<Rounding>(to_word(b))))
    // "o" is false for a NaN, and "u" is true.
    REAL("fcmp oeq", a == b)
    REAL("fcmp une", a != b)
    REAL("fcmp one", a < b || a > b)
    REAL("fcmp ueq", !(a < b || a > b))
    REAL("fcmp olt", a < b)
    REAL("fcmp ole", a <= b)
    REAL("fcmp ult", !(a >= b))
    REAL("fcmp ule", !(a > b))
    REAL("fcmp uno", std::isunordered(a, b))
    REAL("fcmp ord", !std::isunordered(a, b))
    REAL("is.fpclass", (to_word(b) >> class_bit(a) & 1) != 0)
    SLOW("frem", std::fmod(a, b))
    SLOW("minnum", std::fmin(a, b))
    SLOW("maxnum", std::fmax(a, b))
    SLOW("exp10", std::pow(10, a))
    SLOW("ldexp", std::ldexp(a, static_cast<int>(to_word(b))))
    SLOW("jn", ::jn(static_cast<int>(to_word(a)), b))
    SLOW("yn", ::yn(static_cast<int>(to_word(a)), b))
    SLOW("powi", std::pow(a, static_cast<int>(to_word(b))))
    __WARPSIM_UNARY_MATH(UNARY)
    __WARPSIM_BINARY_MATH(BINARY)
    __WARPSIM_BESSEL(BESSEL)
    if (name == "fptosi.sat" || name == "fptosi") return to_integer<Real, true>;
    if (name == "fptoui.sat" || name == "fptoui") return to_integer<Real, false>;
    return nullptr;
}

template <class Real>
Compute find_to_real(std::string_view name, bool wide) {
    INTEGER("sitofp", to_word(static_cast<Real>(a.s())))
    INTEGER("uitofp", to_word(static_cast<Real>(a.u)))
    return nullptr;
}

void move(const Step& /*step*/, unsigned lanes, Lanes* out, const Lanes* a, const Lanes* /*b*/,
          const Lanes* /*c*/) {
    move_lanes(lanes, *out, *a);
}

void add_to_address(const Step& step, unsigned lanes, Lanes* out, const Lanes* a, const Lanes* b,
                    const Lanes* /*c*/) {
    const int bits = step.bits;
    const Word factor = step.factor;
    const Word offset = step.offset;
    if (const int shift = std::countr_zero(factor); bits == 64 && std::has_single_bit(factor)) {
        return each(lanes, [&](int i) { (*out)[i] = (*a)[i] + ((*b)[i] << shift) + offset; });
    }
    each(lanes,
         [&](int i) { (*out)[i] = (*a)[i] + Integer<Word>{(*b)[i], bits}.s() * factor + offset; });
}

}  // namespace

const Compute move_compute = move;
const Compute address_compute = add_to_address;

Compute find_compute(std::string_view name, const ir::Type& operand, const ir::Type& result) {
    if (operand.bits == 0 || result.bits == 0) return nullptr;
    const bool wide = operand.bits > 64 || result.bits > 64;
    if (operand.kind == ir::Type::Kind::real) {
        return operand.bits == 32 ? find_real<float>(name) : find_real<double>(name);
    }
    if (name.ends_with("tofp")) {
        return result.bits == 32 ? find_to_real<float>(name, wide)
                                 : find_to_real<double>(name, wide);
    }
    const Compute common = find_integer(name, wide);
    return common != nullptr ? common : find_rare_integer(name);
}

}  // namespace warpsim::engine
