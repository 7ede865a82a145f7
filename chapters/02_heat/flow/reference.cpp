#include "chapters/02_heat/flow/problem.hpp"
#include "common/base/parallel.hpp"
#include "common/io/progress.hpp"

namespace heat::flow {

// The steps exactly as job.hpp states them. The CPU's cores share out the rows.
std::vector<float> reference(const Plate& plate, Physics physics, int steps) {
    const int width = plate.size.width;
    const int height = plate.size.height;
    std::vector<float> current = plate.temperature;
    std::vector<float> next(current.size());
    Progress progress("CPU reference", steps);
    for (int step = 0; step < steps; ++step) {
        parallel_for(height, width, [&, width](int y) {
            for (int cell = y * width; cell < (y + 1) * width; ++cell) {
                current[cell] = plate.sources[cell] != 0 ? plate.sources[cell] : current[cell];
            }
        });
        parallel_for(height, width, [&, width, height, physics](int y) {
            for (int x = 0; x < width; ++x) {
                const int cell = y * width + x;
                const float up = current[y > 0 ? cell - width : cell];
                const float down = current[y < height - 1 ? cell + width : cell];
                const float left = current[x > 0 ? cell - 1 : cell];
                const float right = current[x < width - 1 ? cell + 1 : cell];
                next[cell] =
                    blend(current[cell], up, down, left, right, physics.rate, physics.retain);
            }
        });
        current.swap(next);
        progress.advance(step + 1);
    }
    return current;
}

}  // namespace heat::flow
