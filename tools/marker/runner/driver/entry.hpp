#pragma once

// How the driver calls a solve whose parameters it does not know. This is compiled with every
// answer, and before it, so that the answer's macros cannot reach it. It must stay light.

#include <cstddef>
#include <type_traits>
#include <utility>

namespace warpbook_driver {

enum class Kind { pointer, integer, real, other };

struct Parameter {
    Kind kind;
    std::size_t pointee_bytes;  // 0 for void*
};

struct Value {
    void* pointer;
    int integer;
    float real;
};

struct Entry {
    std::size_t count;
    const Parameter* parameters;
    void (*call)(const Value* values);
};

// Defined by the line that follows the answer.
Entry warpbook_entry();

template <class T>
constexpr Parameter describe() {
    using Pointee = std::remove_pointer_t<T>;
    if constexpr (std::is_pointer_v<T> && std::is_void_v<Pointee>) {
        return {Kind::pointer, 0};
    } else if constexpr (std::is_pointer_v<T> && std::is_object_v<Pointee>) {
        return {Kind::pointer, sizeof(Pointee)};
    } else if constexpr (std::is_integral_v<T>) {
        return {sizeof(T) >= sizeof(int) ? Kind::integer : Kind::other, 0};
    } else {
        return {std::is_floating_point_v<T> ? Kind::real : Kind::other, 0};
    }
}

template <class T>
T convert(const Value& value) {
    if constexpr (std::is_pointer_v<T>) {
        return static_cast<T>(value.pointer);
    } else if constexpr (std::is_integral_v<T>) {
        return static_cast<T>(value.integer);
    } else {
        return static_cast<T>(value.real);
    }
}

template <class Result, class... Types>
struct Caller {
    static inline Result (*function)(Types...) = nullptr;

    template <std::size_t... Index>
    static void spread([[maybe_unused]] const Value* values, std::index_sequence<Index...>) {
        if constexpr (((describe<Types>().kind != Kind::other) && ...)) {
            function(convert<Types>(values[Index])...);
        }
    }

    static void call(const Value* values) { spread(values, std::index_sequence_for<Types...>()); }
};

template <class Result, class... Types>
Entry warpbook_entry_of(Result (*function)(Types...)) {
    // One more than needed, because an array cannot be empty.
    static const Parameter parameters[] = {describe<Types>()..., {Kind::other, 0}};
    Caller<Result, Types...>::function = function;
    return {sizeof...(Types), parameters, Caller<Result, Types...>::call};
}

}  // namespace warpbook_driver
