#include "tools/pages/svg.hpp"

#include <fmt/core.h>

#include <utility>

#include "tools/shared/xml.hpp"

namespace warpbook::pages {
namespace {

// Shapes take their colour from `color`, so one class serves lines, bars and letters.
constexpr const char* style_sheet = R"(<style>
svg { font-family: "Helvetica Neue", Helvetica, Arial, "Liberation Sans", sans-serif; color: #1f2328 }
text, rect, circle { fill: currentColor }
line { stroke: currentColor; stroke-linecap: round }
.centre { text-anchor: middle } .right { text-anchor: end } .bold { font-weight: bold }
line.faded { stroke-dasharray: 6 9 } rect.faded { opacity: 0.45 }
.paper { color: #fff } .grid { color: #d1d9e0 } .quiet { color: #59636e }
.c0 { color: #0969da } .c1 { color: #bc4c00 } .c2 { color: #1a7f37 }
.c3 { color: #8250df } .c4 { color: #bf3989 } .c5 { color: #7d6608 }
@media (prefers-color-scheme: dark) {
svg { color: #f0f6fc } .paper { color: #151b23 } .grid { color: #3d444d } .quiet { color: #a8b1bb }
.c0 { color: #58a6ff } .c1 { color: #ffa657 } .c2 { color: #56d364 }
.c3 { color: #bc8cff } .c4 { color: #ff9bce } .c5 { color: #e3d341 }
}
</style>
)";

std::string class_of(Colour colour) {
    const char* faded = std::exchange(colour.alpha, 255) < 255 ? " faded" : "";
    std::string name = colour == palette::panel   ? "paper"
                       : colour == palette::grid  ? "grid"
                       : colour == palette::quiet ? "quiet"
                                                  : "ink";
    for (int index = 0; index < Svg::colours; ++index) {
        if (colour == palette::series(index)) name = fmt::format("c{}", index);
    }
    return name + faded;
}

}  // namespace

Svg::Svg(std::string title, float height) : title_(std::move(title)) {
    text_ = fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {0:.0f} {1:.0f}\" "
        "width=\"{2:.0f}\" height=\"{3:.0f}\" role=\"img\">\n<title>{4}</title>\n{5}"
        "<rect class=\"paper\" width=\"{0:.0f}\" height=\"{1:.0f}\" rx=\"12\"/>\n",
        width, height, 0.75 * width, 0.75 * height, xml_text(title_), style_sheet);
}

void Svg::fill(Rect area, Colour colour) {
    text_ += fmt::format(
        "<rect class=\"{}\" x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\"/>\n",
        class_of(colour), area.x, area.y, area.width, area.height);
}

void Svg::line(Point from, Point to, Colour colour, float thickness) {
    text_ += fmt::format(
        "<line class=\"{}\" x1=\"{:.1f}\" y1=\"{:.1f}\" x2=\"{:.1f}\" y2=\"{:.1f}\" "
        "stroke-width=\"{:.1f}\"/>\n",
        class_of(colour), from.x, from.y, to.x, to.y, thickness);
}

void Svg::disc(Point centre, float radius, Colour colour) {
    if (colour == palette::panel) return;  // the ring around a dot would hide a short, pale bar
    text_ += fmt::format("<circle class=\"{}\" cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{:.1f}\"/>\n",
                         class_of(colour), centre.x, centre.y, radius);
}

float Svg::text(Point anchor, std::string_view words, const TextStyle& style) {
    if (words.empty()) return 0;
    constexpr const char* aligns[] = {"", " centre", " right"};
    text_ += fmt::format(
        "<text class=\"{}{}{}\" x=\"{:.0f}\" y=\"{:.0f}\" font-size=\"{:.0f}\">{}</text>\n",
        class_of(style.colour), aligns[static_cast<int>(style.align)],
        style.face == Face::bold ? " bold" : "", anchor.x, anchor.y + style.size / 3, style.size,
        xml_text(words));
    return width_of(words, style);
}

// The reader's browser chooses the font, so this is an estimate with room to spare.
float Svg::width_of(std::string_view words, const TextStyle& style) const {
    return words.size() * style.size * (style.face == Face::bold ? 0.63f : 0.58f);
}

}  // namespace warpbook::pages
