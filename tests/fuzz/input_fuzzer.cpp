// Feeds libFuzzer's bytes to the readers of images, arrays and scenes. An InputError is the right
// answer to most of them; anything else that goes wrong is a finding. See docs/formats.md.

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <string>

#include "chapters/01_raytrace/scene/scene_file.hpp"
#include "tests/io/decode_small.hpp"

using namespace warpbook;

namespace {

template <class Read>
bool accepts(Read read) {
    try {
        read();
        return true;
    } catch (const InputError&) {
        return false;
    }
}

// read_scene() takes a path, so the bytes go into a file that lives in memory.
void read_as_scene(const std::string& bytes) {
    static const int file = memfd_create("scene", 0);
    if (ftruncate(file, 0) != 0 ||
        pwrite(file, bytes.data(), bytes.size(), 0) != std::ssize(bytes)) {
        std::abort();
    }
    for (const auto& sphere : raytrace::read_scene("/dev/fd/" + std::to_string(file))) {
        if (!(sphere.radius > 0)) std::abort();
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes(data, data + size);
    InputFile file("fuzz", bytes);
    if (accepts([&] { (void)collect_pixels<std::uint8_t>(file, decode_small); })) {
        (void)collect_pixels<Rgb>(file, decode_small);  // what has a grey has a colour
    }
    if (bytes.starts_with("\x93NUMPY")) accepts([&] { (void)decode_samples(file); });
    if (!accepts([&] { (void)collect_pixels<float>(file, decode_small); })) {
        accepts([&] { read_as_scene(bytes); });
    }
    return 0;
}
