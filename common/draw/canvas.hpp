#pragma once

#include <string>
#include <vector>

#include "common/base/extent.hpp"
#include "common/draw/surface.hpp"

namespace warpbook {

[[nodiscard]] float text_width(std::string_view words, const TextStyle& style);

// A picture drawn by the CPU. Edges are anti-aliased, and what falls outside is clipped.
class Canvas : public Surface {
public:
    // Throws InputError unless the size is positive and its area at most max_area.
    explicit Canvas(Extent size, Colour background = palette::panel);

    [[nodiscard]] Extent size() const { return size_; }
    [[nodiscard]] Rect bounds() const;
    [[nodiscard]] const std::vector<Colour>& pixels() const { return pixels_; }
    [[nodiscard]] Colour& at(int x, int y) { return pixels_[y * size_.width + x]; }
    [[nodiscard]] Colour at(int x, int y) const { return pixels_[y * size_.width + x]; }

    void fill(Rect area, Colour colour) override;
    void line(Point from, Point to, Colour colour, float thickness = 1) override;
    void disc(Point centre, float radius, Colour colour) override;
    float text(Point anchor, std::string_view words, const TextStyle& style = {}) override;
    [[nodiscard]] float width_of(std::string_view words, const TextStyle& style) const override {
        return text_width(words, style);
    }

    void write_png(const std::string& path) const;

private:
    void blend(int x, int y, Colour colour, float coverage);

    Extent size_;
    std::vector<Colour> pixels_;
};

}  // namespace warpbook
