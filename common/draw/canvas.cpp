#include "common/draw/canvas.hpp"

#include <algorithm>
#include <cmath>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/io/png_writer.hpp"

namespace warpbook {
namespace {

// The pixels, among 0 to count - 1, that the stretch from `low` to `high` touches.
struct Span {
    int first = 0;
    int end = 0;

    Span(float low, float high, int count) {
        if (low < high) {  // and neither is NaN
            first = std::clamp<double>(std::floor(low), 0, count);
            end = std::clamp<double>(std::ceil(high), 0, count);
        }
    }
};

float share_of_pixel(int pixel, float low, float high) {
    return std::min(pixel + 1.0f, high) - std::max<float>(pixel, low);
}

}  // namespace

float text_width(std::string_view words, const TextStyle& style) {
    float width = 0;
    for (const Glyph* glyph : glyphs_of(words, style.face, std::lround(style.size))) {
        width += glyph->advance;
    }
    return width;
}

Canvas::Canvas(Extent size, Colour background) : size_(size) {
    if (size.width <= 0 || size.height <= 0 || size.area() > max_area) {
        throw InputError("cannot draw a picture of " + to_string(size) + " pixels");
    }
    pixels_.assign(size.area(), background);
}

Rect Canvas::bounds() const {
    return {0, 0, static_cast<float>(size_.width), static_cast<float>(size_.height)};
}

void Canvas::fill(Rect area, Colour colour) {
    const Span rows(area.y, area.bottom(), size_.height);
    const Span columns(area.x, area.right(), size_.width);
    for (int y = rows.first; y < rows.end; ++y) {
        const float share_of_row = share_of_pixel(y, area.y, area.bottom());
        for (int x = columns.first; x < columns.end; ++x) {
            blend(x, y, colour, share_of_row * share_of_pixel(x, area.x, area.right()));
        }
    }
}

// A pixel is covered according to its distance from the segment, which also rounds the ends.
void Canvas::line(Point from, Point to, Colour colour, float thickness) {
    const float reach = thickness / 2 + 0.5f;
    const float dx = to.x - from.x;
    const float dy = to.y - from.y;
    const float length_squared = std::max(dx * dx + dy * dy, 1e-12f);
    const Span rows(std::min(from.y, to.y) - reach, std::max(from.y, to.y) + reach, size_.height);
    for (int y = rows.first; y < rows.end; ++y) {
        // Only the part of the segment that is within reach of this row can touch it.
        const float down = y + 0.5f - from.y;
        const float enters = dx * (dy != 0 ? std::clamp((down - reach) / dy, 0.0f, 1.0f) : 0);
        const float leaves = dx * (dy != 0 ? std::clamp((down + reach) / dy, 0.0f, 1.0f) : 1);
        const Span columns(from.x + std::min(enters, leaves) - reach,
                           from.x + std::max(enters, leaves) + reach, size_.width);
        for (int x = columns.first; x < columns.end; ++x) {
            const float across = x + 0.5f - from.x;
            const float along = std::clamp((across * dx + down * dy) / length_squared, 0.0f, 1.0f);
            blend(x, y, colour, reach - std::hypot(across - along * dx, down - along * dy));
        }
    }
}

void Canvas::disc(Point centre, float radius, Colour colour) {
    line(centre, centre, colour, 2 * radius);
}

float Canvas::text(Point anchor, std::string_view words, const TextStyle& style) {
    const int size = std::lround(style.size);
    const float width = text_width(words, style);
    float pen = anchor.x - width * static_cast<int>(style.align) / 2;
    const float baseline = anchor.y - glyphs_of("H", style.face, size).front()->top / 2.0f;
    for (const Glyph* glyph : glyphs_of(words, style.face, size)) {
        const float left = std::round(pen) + glyph->left;
        const float top = std::floor(baseline) + glyph->top;
        const Span rows(top, top + glyph->height, size_.height);
        const Span columns(left, left + glyph->width, size_.width);
        for (int y = rows.first; y < rows.end; ++y) {
            for (int x = columns.first; x < columns.end; ++x) {
                const int place = (y - top) * glyph->width + (x - left);
                blend(x, y, style.colour, glyph->coverage[place] / 255.0f);
            }
        }
        pen += glyph->advance;
    }
    return width;
}

void Canvas::write_png(const std::string& path) const {
    std::vector<std::uint8_t> rgb;
    for (const Colour pixel : pixels_) rgb.insert(rgb.end(), {pixel.red, pixel.green, pixel.blue});
    warpbook::write_png(path, size_, 3, rgb.data());
}

void Canvas::blend(int x, int y, Colour colour, float coverage) {
    if (!(coverage > 0)) return;
    const int weight = std::min(coverage, 1.0f) * colour.alpha;
    const auto mix = [&](int under, int over) {
        return static_cast<std::uint8_t>((under * (255 - weight) + over * weight + 127) / 255);
    };
    Colour& pixel = at(x, y);
    pixel = {mix(pixel.red, colour.red), mix(pixel.green, colour.green),
             mix(pixel.blue, colour.blue), mix(pixel.alpha, 255)};
}

}  // namespace warpbook
