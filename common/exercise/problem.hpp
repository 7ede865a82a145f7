#pragma once

#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include "common/base/extent.hpp"
#include "common/base/random.hpp"
#include "common/ladder/compare.hpp"

// Every answer to an exercise defines one host function, `void solve(...)`. A problem says what
// that function is given and what it must leave behind. Several exercises may share one:
//
//     Call make(Extent size, Random& random) {
//         ...
//         return Call().input("image", image).output("bins", bins, {256, 1}).value("count", count);
//     }
//     const AddProblem problem("histogram", make);
//
// This code runs in the marker's process, so an answer never sees the expected values.

namespace warpbook::exercise {

// What an array that is compared holds.
enum class Element { byte, unsigned_int, signed_int, real };

// How such an array is laid out, so that a mismatch has coordinates and the array a picture.
struct Shape {
    int width = 0;
    int height = 1;
    int channels = 1;
};

struct Argument {
    enum class Role {
        input,    // a device array that must not change
        output,   // a device array that nothing has written yet
        updated,  // a device array with a value before the call and another after it
        scratch,  // a device array that nothing has written, for the answer to use as it likes
        integer,  // an int
        real      // a float
    };

    std::string name;
    Role role = Role::input;
    std::size_t element_bytes = 0;
    std::size_t count = 1;
    std::vector<std::uint8_t> given = {};  // empty for output and scratch

    // For output and updated:
    std::vector<std::uint8_t> expected = {};
    Element element = Element::byte;
    Shape shape = {};
    Tolerance tolerance = {};
};

// The arguments of one call of solve, in order.
class Call {
public:
    // T may be a struct; the answer declares its own of the same size.
    template <class T>
    Call& input(const char* name, const std::vector<T>& values) {
        return add({name, Argument::Role::input, sizeof(T), values.size(), bytes_of(values)});
    }

    // T is std::uint8_t, unsigned, int or float.
    template <class T>
    Call& output(const char* name, const std::vector<T>& expected, Shape shape,
                 Tolerance tolerance = {}) {
        return add({name,
                    Argument::Role::output,
                    sizeof(T),
                    expected.size(),
                    {},
                    bytes_of(expected),
                    element_of<T>(),
                    shape,
                    tolerance});
    }

    template <class T>
    Call& updated(const char* name, const std::vector<T>& before, const std::vector<T>& expected,
                  Shape shape, Tolerance tolerance = {}) {
        return add({name, Argument::Role::updated, sizeof(T), expected.size(), bytes_of(before),
                    bytes_of(expected), element_of<T>(), shape, tolerance});
    }

    template <class T>
    Call& scratch(const char* name, std::size_t count) {
        return add({name, Argument::Role::scratch, sizeof(T), count});
    }

    Call& value(const char* name, int number) {
        return add({name, Argument::Role::integer, sizeof number, 1, copy(&number, sizeof number)});
    }

    Call& value(const char* name, float number) {
        return add({name, Argument::Role::real, sizeof number, 1, copy(&number, sizeof number)});
    }

    // For a whole program: every array is in the host's memory, and solve does the copying.
    Call& on_host() {
        is_on_host_ = true;
        return *this;
    }

    [[nodiscard]] const std::vector<Argument>& arguments() const { return arguments_; }
    [[nodiscard]] bool is_on_host() const { return is_on_host_; }

private:
    template <class T>
    static constexpr Element element_of() {
        static_assert(std::is_same_v<T, std::uint8_t> || std::is_same_v<T, unsigned> ||
                          std::is_same_v<T, int> || std::is_same_v<T, float>,
                      "an output holds std::uint8_t, unsigned, int or float");
        if (std::is_same_v<T, float>) return Element::real;
        if (std::is_same_v<T, int>) return Element::signed_int;
        return sizeof(T) == 1 ? Element::byte : Element::unsigned_int;
    }

    template <class T>
    static std::vector<std::uint8_t> bytes_of(const std::vector<T>& values) {
        return copy(values.data(), values.size() * sizeof(T));
    }

    static std::vector<std::uint8_t> copy(const void* data, std::size_t bytes);

    // Throws InputError if the argument's arrays and shape disagree in size.
    Call& add(Argument argument);

    std::vector<Argument> arguments_;
    bool is_on_host_ = false;
};

// The course's large sizes are strips of over a million elements. They try an answer's grid, so a
// problem may ask for little work an element there, to keep a check quick.
inline bool is_long_strip(Extent size) {
    return size.area() > 1 << 20 && size.width > 8 * size.height;
}

using MakeCall = Call (*)(Extent size, Random& random);

struct AddProblem {
    AddProblem(const char* name, MakeCall make);
};

// Throws InputError, listing the problems there are, if none or several have this name.
MakeCall find_problem(const std::string& name);

}  // namespace warpbook::exercise
