#pragma once

#include <string>

#include "common/draw/surface.hpp"

namespace warpbook::pages {

// A surface that becomes SVG text. The same drawing gives the same bytes everywhere. The colours of
// the palette turn light or dark as the reader prefers. In a faded one a box is pale, and a line is
// dashed.
class Svg : public Surface {
public:
    static constexpr float width = 1000;
    static constexpr int colours = 6;  // how many of palette::series it has

    // `title` is for those who cannot see the picture.
    Svg(std::string title, float height);

    void fill(Rect area, Colour colour) override;
    void line(Point from, Point to, Colour colour, float thickness) override;
    void disc(Point centre, float radius, Colour colour) override;
    float text(Point anchor, std::string_view words, const TextStyle& style) override;
    [[nodiscard]] float width_of(std::string_view words, const TextStyle& style) const override;

    [[nodiscard]] const std::string& title() const { return title_; }
    [[nodiscard]] std::string finish() const { return text_ + "</svg>\n"; }

private:
    std::string title_;
    std::string text_;
};

}  // namespace warpbook::pages
