#include <cstring>

#include "chapters/01_raytrace/flat/problem.hpp"
#include "common/base/parallel.hpp"

namespace raytrace::flat {

std::vector<std::uint8_t> reference(const Scene& scene, Extent size) {
    std::vector<std::uint8_t> picture(4 * size.area());
    parallel_for(size.height, size.width * (scene.size() + 1), [&](int row) {
        const int y = row - size.height / 2;
        for (int column = 0; column < size.width; ++column) {
            const int x = column - size.width / 2;
            Hit hit;
            for (const Sphere& sphere : scene) {
                hit.consider(sphere, x, y);
            }
            std::memcpy(&picture[4 * (row * size.width + column)], &hit.colour, 4);
        }
    });
    return picture;
}

}  // namespace raytrace::flat
