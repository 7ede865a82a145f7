#include "chapters/01_raytrace/scene/scene_file.hpp"

#include <fmt/core.h>

#include <cmath>

#include "chapters/01_raytrace/scene/number_table.hpp"
#include "common/base/text.hpp"
#include "common/io/csv.hpp"

namespace raytrace {
namespace {

// The bound keeps every square and sum of squares in the tracer finite in float.
const char* check_length(double value) {
    return std::abs(value) > 1e9 ? "is too large: the limit is 1e9 either side of zero" : nullptr;
}

const char* check_radius(double value) {
    if (const char* complaint = check_length(value)) return complaint;
    return static_cast<float>(value) > 0 ? nullptr : "is not a radius: it must be more than 0";
}

const char* check_colour(double value) {
    if (value >= 0 && value <= 1) return nullptr;
    return value > 1 && value <= 255
               ? "is outside 0..1; if the colours are on a scale of 0..255, divide them by 255"
               : "is outside 0..1";
}

}  // namespace

Scene read_scene(const std::string& path) {
    const TableFormat format{
        .columns = {{"x", "", check_length},
                    {"y", "", check_length},
                    {"z", "", check_length},
                    {"radius", "", check_radius},
                    {"r", "red", check_colour},
                    {"g", "green", check_colour},
                    {"b", "blue", check_colour}},
        .rows_are = "spheres",
        .max_rows = max_scene_file_spheres,
        .max_bytes = max_scene_file_bytes,
    };
    const std::vector<float> numbers = read_number_table(path, format);

    Scene spheres(numbers.size() / format.columns.size());
    for (std::size_t i = 0; i < spheres.size(); ++i) {
        const float* row = &numbers[i * format.columns.size()];
        spheres[i] = {row[0], row[1], row[2], row[3], row[4], row[5], row[6]};
    }
    return spheres;
}

void write_scene(const Scene& scene, const std::string& path) {
    CsvWriter csv(path);
    csv.write_row({"x", "y", "z", "radius", "r", "g", "b"});
    for (const Sphere& s : scene) {
        const float values[] = {s.x, s.y, s.z, s.radius, s.r, s.g, s.b};
        csv.write_row(mapped(values, [](float value) { return fmt::format("{}", value); }));
    }
    csv.commit();
}

}  // namespace raytrace
