#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "chapters/01_raytrace/sphere.hpp"

namespace raytrace {

using Scene = std::vector<Sphere>;

inline constexpr std::size_t max_scene_file_spheres = std::size_t{1} << 24;
inline constexpr std::size_t max_scene_file_bytes = std::size_t{2} << 30;

// Reads a table with the columns x, y, z, radius, r, g and b, as docs/formats.md describes it.
// Throws InputError, naming the row and column, rather than drop or guess at a row.
[[nodiscard]] Scene read_scene(const std::string& path);

// Writes such a table, with as many digits as it takes to get the same floats back.
void write_scene(const Scene& scene, const std::string& path);

}  // namespace raytrace
