#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace warpbook {

enum class Face { regular, bold, mono };

// Where this system keeps that face of DejaVu Sans. Throws Failure if it has none. WARPBOOK_FONTS
// names a folder to search instead of the usual ones.
std::string find_font(Face face);

// One letter's shape.
struct Glyph {
    int left = 0;  // from the pen, which stands on the baseline, to the top left of `coverage`
    int top = 0;
    int width = 0;
    int height = 0;
    float advance = 0;
    std::vector<std::uint8_t> coverage = {};
};

// The letters of a line of UTF-8, `size` pixels high. They stay valid for as long as the calling
// thread lives. Throws Failure if DejaVu is not installed.
std::vector<const Glyph*> glyphs_of(std::string_view words, Face face, int size);

}  // namespace warpbook
