#pragma once

#include "chapters/05_stencil/bicubic/job.hpp"
#include "chapters/05_stencil/settings.hpp"

// Two ladders share this folder, because they share the patch: one builds a table of slopes or of
// patches (rungs 01 to 03), and the other reads it to zoom (11 and 12).

namespace stencil::bicubic {

inline constexpr std::size_t max_table_bytes = std::size_t{8} << 30;

// The size of a table for this image. Throws InputError if it is past the limit.
std::size_t table_bytes(Extent size, int channels);

// Each side times the scale, rounded, and at least 1. Throws InputError for a scale that is not
// positive and finite, or a result past max_area.
Extent zoomed_size(Extent size, double scale);

// The answers, computed on the CPU. Each Source here points to host memory.
std::vector<float> reference_table(const Source& image, int channels);
std::vector<Pixel> reference_zoom(const Source& image, const std::vector<Place>& columns,
                                  const std::vector<Place>& rows);

// For --output as .npy or .csv.
void save_table(const DeviceBuffer<float>& table, Extent size, const std::string& path,
                const std::string& extension);

std::unique_ptr<Trial> make_trial(GreyImage image, const Settings& settings);

// For "gradient", "coefficients" or "zoom".
Problem problem(const std::string& op);

}  // namespace stencil::bicubic
