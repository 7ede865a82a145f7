#include <algorithm>
#include <numbers>

#include "chapters/01_raytrace/lit/motion.hpp"
#include "common/cuda/grid.hpp"

namespace raytrace::lit {
namespace {

constexpr double seconds_an_orbit = 24;
constexpr double seconds_a_wave = 3;
constexpr double wave_height = 0.012;

double angle_at(double seconds) {
    return 2 * std::numbers::pi * seconds / seconds_an_orbit;
}

__global__ void place_balls(const float4* at_rest, float4* balls, int count, Moment moment) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        balls[i] = moment.place(at_rest, i);
    }
}

}  // namespace

Moment::Moment(const Ring& orbiting, double seconds)
    : ring(orbiting),
      cosine(std::cos(angle_at(seconds))),
      sine(std::sin(angle_at(seconds))),
      phase(std::fmod(seconds / seconds_a_wave, 1)),
      height(wave_height * std::min(seconds, 1.0)) {}

void move_balls(const float4* at_rest, float4* balls, int count, const Moment& moment) {
    constexpr int threads = 256;
    if (count > 0) {
        place_balls<<<warpbook::ceil_div(count, threads), threads>>>(at_rest, balls, count, moment);
    }
}

}  // namespace raytrace::lit
