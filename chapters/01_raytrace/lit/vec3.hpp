#pragma once

#include <cuda_runtime.h>

#include <cmath>

// Arithmetic on a float3, which here is a point, a direction or a colour.

namespace raytrace::lit {

__host__ __device__ inline float3 operator+(float3 a, float3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

__host__ __device__ inline float3 operator-(float3 a, float3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

__host__ __device__ inline float3 operator*(float3 a, float3 b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}

__host__ __device__ inline float3 operator*(float factor, float3 a) {
    return {factor * a.x, factor * a.y, factor * a.z};
}

__host__ __device__ inline float3 xyz(float4 a) {
    return {a.x, a.y, a.z};
}

// start + distance * direction
__host__ __device__ inline float3 along(float3 start, float distance, float3 direction) {
    return {fmaf(distance, direction.x, start.x), fmaf(distance, direction.y, start.y),
            fmaf(distance, direction.z, start.z)};
}

__host__ __device__ inline float3 mix(float3 from, float3 to, float share) {
    return along(from, share, to - from);
}

__host__ __device__ inline float dot(float3 a, float3 b) {
    return fmaf(a.x, b.x, fmaf(a.y, b.y, a.z * b.z));
}

__host__ __device__ inline float3 cross(float3 a, float3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

__host__ __device__ inline float3 absolute(float3 a) {
    return {fabsf(a.x), fabsf(a.y), fabsf(a.z)};
}

__host__ __device__ inline float3 lesser(float3 a, float3 b) {
    return {a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}

__host__ __device__ inline float3 greater(float3 a, float3 b) {
    return {a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}

// Not rsqrtf: a division and a square root round alike everywhere, and it does not.
__host__ __device__ inline float3 unit(float3 a) {
    return (1 / sqrtf(dot(a, a))) * a;
}

}  // namespace raytrace::lit
