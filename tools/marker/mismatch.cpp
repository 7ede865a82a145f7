#include "tools/marker/mismatch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>

#include "common/io/png_writer.hpp"
#include "tools/marker/files.hpp"
#include "tools/marker/runner/driver/protocol.hpp"

namespace warpbook::exercise {
namespace {

using Bytes = std::vector<std::uint8_t>;
using Colour = std::array<std::uint8_t, 3>;

double value_at(const Bytes& bytes, Element element, std::size_t index) {
    if (element == Element::byte) return bytes[index];
    unsigned whole = 0;
    float real = 0;
    std::memcpy(&whole, &bytes[4 * index], 4);
    std::memcpy(&real, &bytes[4 * index], 4);
    if (element == Element::signed_int) return static_cast<int>(whole);
    return element == Element::real ? static_cast<double>(real) : whole;
}

std::string place_of(const Argument& argument, std::size_t index) {
    const Shape shape = argument.shape;
    std::string element = fmt::format("{}[{}]", argument.name, index);
    if (shape.height == 1 && shape.channels == 1) return element;
    const std::size_t pixel = index / shape.channels;
    return fmt::format(
        "{} (column {}, row {}{})", element, pixel % shape.width, pixel / shape.width,
        shape.channels > 1 ? fmt::format(", channel {}", index % shape.channels) : "");
}

// Small arrays are magnified, so that single elements can be seen.
void write_magnified(const std::string& path, Extent size,
                     const std::function<Colour(int, int)>& colour_at) {
    const int scale = std::max(1, 512 / std::max(size.width, size.height));
    const Extent shown{size.width * scale, size.height * scale};
    Bytes pixels;
    pixels.reserve(3 * shown.area());
    for (int y = 0; y < shown.height; ++y) {
        for (int x = 0; x < shown.width; ++x) {
            const Colour colour = colour_at(x / scale, y / scale);
            pixels.insert(pixels.end(), colour.begin(), colour.end());
        }
    }
    write_png(path, shown, 3, pixels.data());
}

// Draws values on the scale of the expected ones: a list as bars, three bytes a pixel in colour,
// and other channels side by side in grey.
class Painter {
public:
    explicit Painter(const Comparison& comparison)
        : comparison_(comparison), shape_(comparison.argument.shape) {
        const bool bytes = comparison.argument.element == Element::byte;
        in_colour_ = bytes && shape_.channels == 3;
        bars_ = shape_.height == 1 && shape_.channels == 1;
        high_ = bytes ? 255 : 0;
        for (std::size_t i = 0; i < comparison.argument.count; ++i) {
            low_ = std::min(low_, comparison.expected(i));
            high_ = std::max(high_, comparison.expected(i));
        }
    }

    [[nodiscard]] Extent size() const {
        return {shape_.width * (in_colour_ ? 1 : shape_.channels),
                bars_ ? bar_height() : shape_.height};
    }

    [[nodiscard]] Colour colour(const Bytes& values, int x, int y) const {
        const std::size_t i = index(x, y);
        if (in_colour_) return {values[i], values[i + 1], values[i + 2]};
        const double value = value_at(values, comparison_.argument.element, i);
        if (value != value) {
            return {255, 0, 255};  // NaN
        }
        double share = std::clamp((value - low_) / (high_ > low_ ? high_ - low_ : 1), 0.0, 1.0);
        if (bars_) {
            share = share * bar_height() >= bar_height() - y - 0.5 ? 1 : 0;
        }
        const auto grey = static_cast<std::uint8_t>(255 * share);
        return {grey, grey, grey};
    }

    // Wrong values in red, over a dim copy of the expected picture.
    [[nodiscard]] Colour difference(int x, int y) const {
        const std::size_t i = index(x, y);
        if (comparison_.wrong(i) ||
            (in_colour_ && (comparison_.wrong(i + 1) || comparison_.wrong(i + 2)))) {
            return {255, 48, 48};
        }
        Colour dim = colour(comparison_.argument.expected, x, y);
        for (std::uint8_t& channel : dim) {
            channel /= 3;
        }
        return dim;
    }

private:
    [[nodiscard]] int bar_height() const { return std::clamp(shape_.width / 2, 1, 256); }

    [[nodiscard]] std::size_t index(int x, int y) const {
        const std::size_t row = bars_ ? 0 : y;
        return (row * shape_.width + x % shape_.width) * shape_.channels + x / shape_.width;
    }

    const Comparison& comparison_;
    Shape shape_;
    bool in_colour_ = false;
    bool bars_ = false;
    double low_ = 0;
    double high_ = 0;
};

}  // namespace

double Comparison::actual(std::size_t i) const {
    return value_at(bytes, argument.element, i);
}

double Comparison::expected(std::size_t i) const {
    return value_at(argument.expected, argument.element, i);
}

bool Comparison::wrong(std::size_t i) const {
    return !argument.tolerance.allows(actual(i), expected(i));
}

bool Comparison::looks_fresh(std::size_t i) const {
    const std::uint8_t* first = &bytes[i * argument.element_bytes];
    return std::all_of(first, first + argument.element_bytes,
                       [](int b) { return b == warpbook_driver::fresh_byte; });
}

std::string Comparison::text(double value) const {
    return argument.element == Element::real ? fmt::format("{}", static_cast<float>(value))
                                             : fmt::format("{:.0f}", value);
}

std::string first_mismatch(const Argument& argument, const Bytes& actual) {
    if (argument.role == Argument::Role::input) {
        return actual == argument.given ? "" : argument.name + " is an input, but was changed";
    }
    if (argument.expected.empty()) return "";
    if (actual.size() != argument.expected.size()) {
        return argument.name + " did not come back whole";
    }
    const Comparison comparison{argument, actual};
    std::size_t first = 0;
    std::size_t wrong = 0;
    std::size_t fresh = 0;
    for (std::size_t i = 0; i < argument.count; ++i) {
        if (comparison.wrong(i)) {
            first = wrong++ == 0 ? i : first;
            fresh += comparison.looks_fresh(i) ? 1 : 0;
        }
    }
    if (wrong == 0) return "";
    // One such byte is nothing unusual, unless every wrong byte is one.
    const bool unwritten =
        argument.element == Element::byte ? fresh == wrong : comparison.looks_fresh(first);
    std::string found = "is " + comparison.text(comparison.actual(first));
    if (unwritten && argument.element == Element::byte) {
        found += ", as if never written";
    } else if (unwritten) {
        found = "was never written, or comes from memory that was not";
    }
    return fmt::format("{} {}{} expected {} ({} of {} values differ)", place_of(argument, first),
                       found, unwritten ? ";" : ",", comparison.text(comparison.expected(first)),
                       wrong, argument.count);
}

bool write_pictures(const Argument& argument, const Bytes& actual, const std::string& folder) {
    const Comparison comparison{argument, actual};
    const Painter painter(comparison);
    if (painter.size().area() > 8 << 20)
        return false;  // such as a bar for each of a million values
    make_folder(folder);
    write_magnified(folder + "/expected.png", painter.size(),
                    [&](int x, int y) { return painter.colour(argument.expected, x, y); });
    write_magnified(folder + "/actual.png", painter.size(),
                    [&](int x, int y) { return painter.colour(actual, x, y); });
    write_magnified(folder + "/difference.png", painter.size(),
                    [&](int x, int y) { return painter.difference(x, y); });
    return true;
}

}  // namespace warpbook::exercise
