#pragma once

// NVTX for C++: ranges and marks. No profiler is listening, so what describes them is dropped.

#include <nvtx3/nvToolsExt.h>

// Programs count on getting these from the real header.
#include <memory>
#include <string>
#include <utility>

namespace nvtx3 {

// A program's own domain is any struct with a `name`.
struct domain {
    struct global {};
};

struct rgb {
    constexpr rgb(uint8_t r, uint8_t g, uint8_t b) : red(r), green(g), blue(b) {}
    uint8_t red, green, blue;
};

struct argb : rgb {
    constexpr argb(uint8_t a, uint8_t r, uint8_t g, uint8_t b) : rgb(r, g, b), alpha(a) {}
    uint8_t alpha;
};

struct color {
    constexpr color(uint32_t /*bits*/) {}
    constexpr color(rgb /*parts*/) {}
};

struct category {
    constexpr explicit category(uint32_t /*id*/) {}
};

struct payload {
    template <class Number>
    constexpr explicit payload(Number /*value*/) {}
};

struct message {
    template <class Text>
    constexpr message(const Text& /*text*/) {}
};

struct event_attributes {
    template <class... Parts>
    constexpr explicit event_attributes(const Parts&... /*parts*/) {}
};

// The destructors keep compilers from calling a range an unused variable.
template <class Domain = domain::global>
struct scoped_range_in {
    template <class... Parts>
    explicit scoped_range_in(const Parts&... /*parts*/) {}
    scoped_range_in(const scoped_range_in&) = delete;
    ~scoped_range_in() {}
};
using scoped_range = scoped_range_in<>;

template <class Domain = domain::global>
struct unique_range_in {
    template <class... Parts>
    explicit unique_range_in(const Parts&... /*parts*/) {}
    unique_range_in(unique_range_in&&) noexcept = default;
    unique_range_in& operator=(unique_range_in&&) noexcept = default;
    ~unique_range_in() {}
};
using unique_range = unique_range_in<>;

struct range_handle {};

template <class Domain = domain::global, class... Parts>
range_handle start_range_in(const Parts&... /*parts*/) {
    return {};
}
template <class... Parts>
range_handle start_range(const Parts&... /*parts*/) {
    return {};
}

template <class Domain = domain::global>
void end_range_in(range_handle /*range*/) {}
inline void end_range(range_handle /*range*/) {}

template <class Domain = domain::global, class... Parts>
void mark_in(const Parts&... /*parts*/) {}
template <class... Parts>
void mark(const Parts&... /*parts*/) {}

}  // namespace nvtx3

#define NVTX3_FUNC_RANGE() static_cast<void>(0);
#define NVTX3_FUNC_RANGE_IN(Domain) static_cast<void>(sizeof(Domain));
#define NVTX3_FUNC_RANGE_IF(condition) static_cast<void>(condition);
#define NVTX3_FUNC_RANGE_IF_IN(Domain, condition) \
    NVTX3_FUNC_RANGE_IN(Domain) NVTX3_FUNC_RANGE_IF(condition)
