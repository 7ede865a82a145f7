#pragma once

#include "chapters/01_raytrace/scene/scene_file.hpp"
#include "common/ladder/request.hpp"

// What the command line says about the scene, in either mode.

namespace raytrace {

inline const auto spheres_option =
    integer_option("--spheres N", 0, max_scene_file_spheres,
                   "How many spheres in the built-in scene (default 20; lit: 6000)")
        .excluding({"--scene"}, "both choose the scene, so give only one");
inline const auto scene_option =
    file_option("--scene FILE.csv", "Read the spheres: columns x,y,z,radius,r,g,b");

// If the scene is only to be saved, tells the user that these options do nothing.
inline void note_unused_by_csv(const Request& request, const std::vector<std::string>& names) {
    if (request.format == "csv" && !request.check && !request.bench) {
        request.note_unused(names, "a .csv file holds the spheres, and nothing is drawn");
    }
}

// For Problem::write: an --output of .csv is the scene, and not the picture.
template <Scene (*scene_for)(const Request&)>
bool write_csv_scene(const Request& request) {
    if (request.format != "csv") return false;
    write_scene(scene_for(request), request.output);
    return true;
}

}  // namespace raytrace
