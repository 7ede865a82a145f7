#pragma once

#include "chapters/01_raytrace/lit/look.hpp"

// How the balls move. A wave runs outward over the stage and lifts them, and the built-in scene's
// ring orbits its planet. Places follow from the time alone, so no error builds up.

namespace raytrace::lit {

// The balls from `first` up to `end` orbit ball 0. A scene from a file has no ring.
struct Ring {
    int first = 0;
    int end = 0;
    float3 axis{0, 1, 0};  // of length 1
};

// The motion at one moment. The host works out the sines, since a GPU would round them otherwise.
struct Moment {
    Ring ring;
    float cosine;  // of the angle that the ring has turned by
    float sine;
    float phase;   // of the wave, in whole periods
    float height;  // of its crests

    // At 0 seconds every ball is where the scene has it.
    Moment(const Ring& orbiting, double seconds);

    // Where ball i is, given where all of them are at rest.
    [[nodiscard]] __host__ __device__ float4 place(const float4* at_rest, int i) const {
        float3 centre = xyz(at_rest[i]);
        float3 afloat = centre;  // where it rides the wave
        if (i >= ring.first && i < ring.end) {
            afloat = xyz(at_rest[0]);
            const float3 arm = centre - afloat;
            const float3 radial = along(arm, -dot(arm, ring.axis), ring.axis);
            centre = along(along(centre, cosine - 1, radial), sine, cross(ring.axis, radial));
        }
        constexpr float waves_a_unit = 3;
        const float out = sqrtf(fmaf(afloat.x, afloat.x, afloat.z * afloat.z));
        const float lift = fmaf(0.48f, wave(fmaf(waves_a_unit, out, -phase)), 0.52f);
        return make_float4(centre.x, fmaf(height, lift, centre.y), centre.z, at_rest[i].w);
    }
};

// Queues a kernel that writes the places of `count` balls. Both arrays are on the device.
void move_balls(const float4* at_rest, float4* balls, int count, const Moment& moment);

}  // namespace raytrace::lit
