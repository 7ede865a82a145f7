#include "tools/marker/show/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/display/colour_map.hpp"
#include "common/draw/chart.hpp"

namespace warpbook::exercise {
namespace {

using Beside = Scene::Beside;

constexpr Extent room{1024, 720};
constexpr int gap = 12;
constexpr int title_height = 36;
constexpr int least_width = 200;  // of a picture with a title
constexpr int largest_cell = 64;
constexpr int cell_for_a_number = 40;
constexpr int cell_for_a_mark = 6;
constexpr int longest_row_of_cells = room.width / cell_for_a_number;
constexpr Colour wrong_colour{255, 48, 48};

Colour colour_of(Rgb rgb) {
    return {rgb.r, rgb.g, rgb.b};
}

// NaN if it was never written. One byte cannot tell.
double written_value(const Comparison& values, std::size_t i) {
    return values.argument.element != Element::byte && values.looks_fresh(i) ? NAN
                                                                             : values.actual(i);
}

struct Range {
    double low = INFINITY;
    double high = -INFINITY;
};

Range range_of(const Comparison& values, int channel) {
    Range range;
    for (std::size_t i = channel; i < values.argument.count; i += values.argument.shape.channels) {
        if (const double value = written_value(values, i); std::isfinite(value)) {
            range = {std::min(range.low, value), std::max(range.high, value)};
        }
    }
    return range;
}

// Three bytes a pixel are a colour. Other channels each get a tile, with a scale of its own.
class Picture {
public:
    explicit Picture(const Comparison& output)
        : shape_(output.argument.shape),
          is_bytes_(output.argument.element == Element::byte),
          tiles_(is_bytes_ && shape_.channels == 3 ? 1 : shape_.channels),
          columns_(static_cast<int>(std::ceil(std::sqrt(tiles_)))) {
        for (int channel = 0; channel < tiles_; ++channel) {
            const Range expected = range_of({output.argument, output.argument.expected}, channel);
            ranges_.push_back(expected.low < expected.high ? expected : range_of(output, channel));
        }
    }

    [[nodiscard]] Extent cells() const {
        return {shape_.width * columns_, shape_.height * ((tiles_ + columns_ - 1) / columns_)};
    }

    void draw(Canvas& canvas, Point corner, int zoom, const Comparison& values, bool marks) const {
        for (std::size_t i = 0; i < values.argument.count; i += shape_.channels / tiles_) {
            const int tile = static_cast<int>(i % shape_.channels);
            const int pixel = static_cast<int>(i / shape_.channels);
            const int column = tile % columns_ * shape_.width + pixel % shape_.width;
            const int row = tile / columns_ * shape_.height + pixel / shape_.width;
            const float side = zoom;
            const Rect cell{corner.x + column * side, corner.y + row * side, side, side};
            draw_cell(canvas, cell, values, i, marks && is_wrong(values, i));
        }
    }

private:
    [[nodiscard]] bool in_colour() const { return tiles_ != shape_.channels; }

    [[nodiscard]] bool is_wrong(const Comparison& values, std::size_t i) const {
        return values.wrong(i) || (in_colour() && (values.wrong(i + 1) || values.wrong(i + 2)));
    }

    [[nodiscard]] Colour colour_at(const Comparison& values, std::size_t i) const {
        const std::vector<std::uint8_t>& bytes = values.bytes;
        if (in_colour()) return {bytes[i], bytes[i + 1], bytes[i + 2]};
        if (is_bytes_) return {bytes[i], bytes[i], bytes[i]};
        const double value = written_value(values, i);
        if (!std::isfinite(value)) return colour_of(not_finite_colour);
        const auto [low, high] = ranges_[i % shape_.channels];
        const double share = high > low ? std::clamp((value - low) / (high - low), 0.0, 1.0) : 0;
        return colour_of(colour_map()[std::lround(share * (colour_map_size - 1))]);
    }

    void draw_cell(Canvas& canvas, Rect cell, const Comparison& values, std::size_t i,
                   bool is_marked) const {
        const bool has_number = cell.width >= cell_for_a_number && !in_colour();
        const auto inset = [&](float by) {
            return Rect{cell.x + by, cell.y + by, cell.width - 2 * by, cell.height - 2 * by};
        };
        if (has_number) cell = inset(1);
        if (is_marked && cell.width >= cell_for_a_mark) {
            canvas.fill(cell, wrong_colour);
            cell = inset(std::ceil(cell.width / 12));
        }
        const Colour colour = colour_at(values, i);
        canvas.fill(cell, colour);
        if (!has_number) return;
        const bool is_whole = values.argument.element != Element::real;
        const bool is_unset = !is_bytes_ && values.looks_fresh(i);
        const std::string number = is_unset   ? "?"
                                   : is_whole ? values.text(values.actual(i))
                                              : fmt::format("{:.3g}", values.actual(i));
        TextStyle style{
            .size = 18,
            .colour = colour.red + 2 * colour.green > 390 ? palette::margin : palette::text,
            .align = Align::centre};
        style.size *= std::min(1.0f, (cell.width - 4) / text_width(number, style));
        canvas.text(cell.centre(), number, style);
    }

    Shape shape_;
    bool is_bytes_;
    int tiles_;
    int columns_;
    std::vector<Range> ranges_;  // by tile
};

int zoom_within(Extent space, Extent cells) {
    return std::clamp(std::min(space.width / cells.width, space.height / cells.height), 1,
                      largest_cell);
}

Canvas draw_pictures(const Comparison& output, Beside beside) {
    const Picture picture(output);
    const Extent cells = picture.cells();
    if (beside == Beside::nothing) {
        const int zoom = zoom_within(room, cells);
        Canvas canvas({cells.width * zoom, cells.height * zoom});
        picture.draw(canvas, {0, 0}, zoom, output, false);
        return canvas;
    }
    const bool is_stacked = cells.width > 2 * cells.height;
    const Extent count = is_stacked ? Extent{1, 2} : Extent{2, 1};
    const int zoom = zoom_within({room.width / count.width, room.height / count.height}, cells);
    const Extent part{std::max(cells.width * zoom, least_width) + gap,
                      cells.height * zoom + title_height};
    Canvas canvas({count.width * part.width + gap, count.height * part.height + gap});
    const auto draw_part = [&](int place, const std::string& title, const Comparison& values) {
        const float left = gap + (is_stacked ? 0 : place * part.width);
        const float top = is_stacked ? place * part.height : 0;
        canvas.text({left, top + title_height * 0.55f}, title, {});
        picture.draw(canvas, {left, top + title_height}, zoom, values, beside == Beside::expected);
    };
    draw_part(0, beside == Beside::input ? "Input" : "Expected",
              {output.argument, output.argument.expected});
    draw_part(1, "Your " + output.argument.name, output);
    return canvas;
}

Canvas draw_bars(const Comparison& output, Beside beside) {
    const std::size_t count = output.argument.count;
    Series right{.name = "your values", .y = std::vector<double>(count, NAN)};
    Series wrong{.y = right.y, .colour = wrong_colour};
    Series other{.name = beside == Beside::input ? "input" : "expected", .mark = Mark::points};
    for (std::size_t i = 0; i < count; ++i) {
        const bool is_wrong = beside == Beside::expected && output.wrong(i);
        const double value = written_value(output, i);
        (is_wrong ? wrong : right).y[i] = std::isfinite(value) ? value : NAN;
        if (is_wrong) wrong.name = "your wrong values";
        other.y.push_back(output.expected(i));
    }
    Chart chart{
        .title = "Your " + output.argument.name, .x = {.title = "index"}, .series = {right, wrong}};
    if (beside != Beside::nothing) {
        chart.series.push_back(other);
        // One wild value must not flatten the rest.
        const auto [low, high] = range_of({output.argument, output.argument.expected}, 0);
        if (low < high)
            chart.y = {.low = 1.2 * std::min(low, 0.0), .high = 1.2 * std::max(high, 0.0)};
    }
    Canvas canvas({room.width, 600});
    draw_chart(canvas, canvas.bounds(), chart);
    return canvas;
}

}  // namespace

Canvas draw_sheet(const Comparison& output, Beside beside) {
    const Shape shape = output.argument.shape;
    const bool is_long_list =
        shape.height == 1 && shape.channels == 1 && shape.width > longest_row_of_cells;
    return is_long_list ? draw_bars(output, beside) : draw_pictures(output, beside);
}

}  // namespace warpbook::exercise
