#pragma once

#include "chapters/01_raytrace/lit/vec3.hpp"

namespace raytrace::lit {

// A box with its edges along the axes. It starts empty.
struct Box {
    float3 low{INFINITY, INFINITY, INFINITY};
    float3 high{-INFINITY, -INFINITY, -INFINITY};

    void add(const Box& other) {
        low = lesser(low, other.low);
        high = greater(high, other.high);
    }

    [[nodiscard]] float3 centre() const { return 0.5f * (low + high); }
    [[nodiscard]] float3 half() const { return 0.5f * (high - low); }

    [[nodiscard]] float area() const {
        const float3 size = high - low;
        return 2 * dot(size, {size.y, size.z, size.x});
    }
};

inline Box box_around(float4 ball) {
    const float3 reach{ball.w, ball.w, ball.w};
    return {xyz(ball) - reach, xyz(ball) + reach};
}

}  // namespace raytrace::lit
