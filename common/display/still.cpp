// What takes the place of a window where none can open.

#include <fmt/core.h>
#include <sys/stat.h>

#include "common/cuda/check.hpp"
#include "common/display/window.hpp"
#include "common/io/output_file.hpp"
#include "common/io/progress.hpp"

namespace warpbook {

std::string unused_picture_name(const std::string& name) {
    std::string path = name + ".png";
    struct stat found{};
    for (int number = 2; lstat(path.c_str(), &found) == 0; ++number) {
        path = name + "-" + std::to_string(number) + ".png";
    }
    return path;
}

void save_a_still(Demo& demo, const WindowOptions& options, const std::string& why) {
    const std::string path = unused_picture_name(options.name);
    require_writable(path);
    const int wanted = options.frames > 0 ? options.frames : demo.frames_for_a_still();
    const int frames = options.paused ? 1 : wanted;
    {
        Progress progress(options.name, frames);
        for (int frame = 0; frame < frames; ++frame) {
            if (frame > 0) {
                demo.advance();
            }
            demo.compute();
            finish_launches(options.name);
            progress.advance(frame + 1);
        }
    }
    write_png(demo.image(), path);
    fmt::print(stderr, "No window: {}. Wrote the picture to {}\n", why, path);
}

}  // namespace warpbook
