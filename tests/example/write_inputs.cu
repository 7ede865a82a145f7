// Writes the input that each example makes for a size of 100x70, as files that its ladder can read.

#include "common/example.hpp"
#include "common/io/npy.hpp"

namespace raytrace {
#include "chapters/01_raytrace/raytrace.cu"
}
namespace heat {
#include "chapters/02_heat/heat.cu"
}
namespace histogram {
#include "chapters/03_histogram/histogram.cu"
}
namespace banks {
#include "chapters/04_banks/banks.cu"
}
namespace stencil {
#include "chapters/05_stencil/stencil.cu"
}

int main() {
    constexpr size_t width = 100, height = 70;
    float floats[width * height], sources[width * height];
    unsigned char greys[width * height];
    heat::make_plate(floats, sources, width, height);
    warpbook::write_npy("plate.npy", {height, width}, floats);
    warpbook::write_npy("sources.npy", {height, width}, sources);
    histogram::make_image(greys, width, height);
    warpbook::write_npy("hills.npy", {height, width}, greys);
    banks::make_matrix(floats, width, height);
    warpbook::write_npy("matrix.npy", {height, width}, floats);
    stencil::make_image(greys, width, height);
    warpbook::write_npy("beads.npy", {height, width}, greys);

    raytrace::Sphere scene[raytrace::sphere_count];
    raytrace::make_scene(scene, width, height);
    for (const raytrace::Sphere& s : scene) {
        printf("%.9e %.9e %.9e %.9e %.9e %.9e %.9e\n", s.x, s.y, s.z, s.radius, s.r, s.g, s.b);
    }
}
