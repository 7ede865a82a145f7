#pragma once

#include <climits>

#include "chapters/01_raytrace/lit/tree.hpp"

namespace raytrace::lit {

// A ray, prepared so that testing a box takes nine multiply-adds and no division.
struct BoxTest {
    float3 pace;   // how far the ray runs to move by 1 along each axis
    float3 start;  // how far it runs to reach 0 on each axis

    __device__ explicit BoxTest(const Ray& ray)
        : pace{inverse(ray.direction.x), inverse(ray.direction.y), inverse(ray.direction.z)},
          start(-1 * ray.origin * pace) {}

    // Finite, because infinity minus infinity would spoil the test of a ray along an axis. Not
    // __fdividef: nvcc thinks that so cheap that it repeats it at every node, to save registers.
    __device__ static float inverse(float x) { return 1 / (x + copysignf(1e-18f, x)); }

    // A ray is in the box while it is between all three pairs of faces. Floats that are not
    // negative have the order of their bits, and negative ones stay below them; so we compare
    // integers, of which Hopper takes the largest of three in one instruction.
    __device__ bool meets(const Child& box, float limit, int& enter) const {
        const float3 middle{fmaf(box.centre.x, pace.x, start.x),
                            fmaf(box.centre.y, pace.y, start.y),
                            fmaf(box.centre.z, pace.z, start.z)};
        const int3 in = reach_faces(middle, {-box.half.x, -box.half.y, -box.half.z});
        const int3 out = reach_faces(middle, box.half);
        enter = max(max(max(in.x, in.y), in.z), 0);
        return enter <= min(min(min(out.x, out.y), out.z), __float_as_int(limit));
    }

    [[nodiscard]] __device__ int3 reach_faces(float3 middle, float3 half) const {
        return make_int3(__float_as_int(fmaf(half.x, fabsf(pace.x), middle.x)),
                         __float_as_int(fmaf(half.y, fabsf(pace.y), middle.y)),
                         __float_as_int(fmaf(half.z, fabsf(pace.z), middle.z)));
    }
};

// Two 16-byte loads. Field by field it would be seven loads, each to 32 scattered addresses.
__device__ inline Child load(const Child& child) {
    const auto* words = reinterpret_cast<const float4*>(&child);
    const float4 first = __ldg(words);
    const float4 second = __ldg(words + 1);
    return {xyz(first), __float_as_int(first.w), xyz(second)};
}

struct TreeWalk {
    const Node* nodes;
    const float4* balls;
    int ball_count;

    // A warp pays for a branch if any lane takes it. So a leaf waits its turn as a node does, and
    // the loop has one place that tests boxes and one that tests a ball, which all lanes share.
    template <Want want>
    [[nodiscard]] __device__ Nearest find(const Ray& ray) const {
        constexpr int done = INT_MIN;
        const BoxTest test(ray);
        Nearest hit;
        int waiting[max_tree_depth + 1];  // indexed at run time, so it lies in local memory
        waiting[0] = done;
        int count = 1;
        int link = ball_count > 0 ? 0 : done;
        while (link != done) {
            if (link >= 0) {
                const Child left = load(nodes[link].left);
                const Child right = load(nodes[link].right);
                int enter_left = 0;
                int enter_right = 0;
                // [step]
                const bool meets_left = test.meets(left, hit.distance, enter_left);
                const bool meets_right = test.meets(right, hit.distance, enter_right);

                // The nearer one first: a hit there may rule out all of the other.
                const bool left_first = meets_left && (!meets_right || enter_left <= enter_right);
                link = left_first ? left.link : right.link;
                if (meets_left && meets_right) {
                    waiting[count++] = left_first ? right.link : left.link;
                }
                if (!meets_left && !meets_right) {
                    link = waiting[--count];
                }
                // [/step]
            }
            if (link < 0 && link != done) {
                hit.consider(ray, __ldg(&balls[~link]), ~link);
                link = want == Want::any && hit.found() ? done : waiting[--count];
            }
        }
        return hit;
    }
};

}  // namespace raytrace::lit
