#pragma once

#include <string_view>

#include "common/base/extent.hpp"
#include "common/draw/colour.hpp"
#include "common/draw/font.hpp"

namespace warpbook {

struct Rect {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;

    [[nodiscard]] float right() const { return x + width; }
    [[nodiscard]] float bottom() const { return y + height; }
    [[nodiscard]] Point centre() const { return {x + width / 2, y + height / 2}; }
};

enum class Align { left, centre, right };

struct TextStyle {
    float size = 18;  // the height of a line, in pixels
    Colour colour = palette::text;
    Align align = Align::left;
    Face face = Face::regular;
};

// What a chart is drawn on: a Canvas of pixels, or the SVG of a lesson.
class Surface {
public:
    virtual ~Surface() = default;

    virtual void fill(Rect area, Colour colour) = 0;
    virtual void line(Point from, Point to, Colour colour, float thickness) = 0;
    virtual void disc(Point centre, float radius, Colour colour) = 0;

    // One line of UTF-8. `anchor.y` is half way up its capitals and digits. Returns its width.
    virtual float text(Point anchor, std::string_view words, const TextStyle& style) = 0;
    [[nodiscard]] virtual float width_of(std::string_view words, const TextStyle& style) const = 0;
};

}  // namespace warpbook
