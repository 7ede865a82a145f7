#include <fmt/core.h>

#include <algorithm>

#include "chapters/01_raytrace/lit/path.hpp"
#include "chapters/01_raytrace/lit/problem.hpp"
#include "common/base/parallel.hpp"
#include "common/base/random.hpp"

namespace raytrace::lit {
namespace {

bool close(uchar4 a, uchar4 b) {
    return std::max({std::abs(a.x - b.x), std::abs(a.y - b.y), std::abs(a.z - b.z)}) <= 1;
}

}  // namespace

std::vector<Expected> reference(const Stage& stage, const Shot& shot, double most_pairs) {
    const int area = static_cast<int>(shot.size.area());
    const int count = static_cast<int>(stage.balls.size());
    const int run = static_cast<int>(std::max(std::ceil(1.0 * area * count / most_pairs), 1.0));
    std::vector<Expected> expected;
    expected.reserve(area / run + 1);
    Random random(1);
    for (int first = 0; first < area; first += run) {
        expected.push_back({random.integer(first, std::min(first + run, area) - 1), {}});
    }

    const World world{stage.balls.data(), stage.paints.data(), count, shot.bounces};
    const Camera camera = stage.camera(shot.orbit);
    const PlainSearch search{stage.balls};
    // Each share takes pixels from all over the picture, because the sky costs little.
    constexpr int shares = 61;
    parallel_for(shares, expected.size() * (count + 100) / shares, [&](int share) {
        for (std::size_t i = share; i < expected.size(); i += shares) {
            const int column = expected[i].pixel % shot.size.width;
            const int row = expected[i].pixel / shot.size.width;
            expected[i].colour = to_pixel(tone(follow(world, search, camera.ray(column, row))));
        }
    });
    return expected;
}

// The rungs round as the reference does, and so give the very same bytes. The tolerance is for a
// rung or a compiler that rounds otherwise: colours then move by 1, and at a silhouette a ray may
// fall on the other side and bring back any colour at all.
std::string compare_picture(const std::vector<uchar4>& picture, int width,
                            const std::vector<Expected>& expected) {
    constexpr std::size_t pixels_a_stray = 1000;
    const auto place = [&](std::size_t pixel) {
        return fmt::format("column {}, row {}", pixel % width, pixel / width);
    };
    for (std::size_t pixel = 0; pixel < picture.size(); ++pixel) {
        if (picture[pixel].w != 255) {
            return fmt::format("the pixel at {} was not written", place(pixel));
        }
    }
    std::string first;
    std::size_t strays = 0;
    for (const auto& [pixel, want] : expected) {
        const uchar4 got = picture[pixel];
        if (!close(got, want) && strays++ == 0) {
            first = fmt::format("at {}: got ({}, {}, {}), expected ({}, {}, {})", place(pixel),
                                got.x, got.y, got.z, want.x, want.y, want.z);
        }
    }
    const std::size_t allowed = expected.size() / pixels_a_stray;
    return strays <= allowed ? ""
                             : fmt::format("{} ({} of {} pixels differ, and {} may)", first, strays,
                                           expected.size(), allowed);
}

}  // namespace raytrace::lit
