#pragma once

#include "common/ladder/request.hpp"

// The input of both problems.

namespace heat {

using namespace warpbook;

// A plate on the host: two grids without padding, top row first.
struct Plate {
    Extent size;
    std::vector<float> sources;  // zero where a cell is free
    std::vector<float> temperature;
};

inline constexpr Extent default_size{1024, 1024};

extern const Option<std::string> sources_option;
extern const Option<std::string> initial_option;

// Hot and cold blocks over a tenth of the area, some single-cell sources, and a warm patch that is
// free to cool. The layout depends on the seed alone, and scales with the size.
Plate default_plate(Extent size, std::uint64_t seed);

// Either path may be empty, which means all zeros. Throws InputError if the two differ in size or
// hold a number that is not finite.
Plate read_plate(const std::string& sources_path, const std::string& initial_path);

bool from_files(const Request& request);

// The plate in the request's files, or else the default one.
Plate plate_for(const Request& request, Extent usual_size = default_size);

}  // namespace heat
