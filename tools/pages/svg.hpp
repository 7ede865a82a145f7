#pragma once

#include <string>
#include <vector>

#include "tools/pages/plot.hpp"

namespace warpbook::pages {

// A chart being drawn. `style` names classes of the style sheet in svg.cpp.
class Svg {
public:
    static constexpr double width = 1000;
    static constexpr double margin = 24;
    static constexpr double top = 104;    // where the heading ends
    static constexpr double letter = 14;  // about the width of one, with room to spare
    static constexpr std::size_t colours = 6;

    Svg(const Heading& heading, double height);

    // `y` is the middle of the letters.
    void text(double x, double y, const std::string& words, const std::string& style);
    void line(double x1, double y1, double x2, double y2, const std::string& style);
    void box(double x, double y, double across, double down, const std::string& style);
    void dot(double x, double y, double radius, const std::string& style);

    [[nodiscard]] std::string finish() const { return text_ + "</svg>\n"; }

private:
    std::string text_;
};

// An axis that holds some values: logarithmic if their range is wide, and otherwise from zero.
class Scale {
public:
    explicit Scale(const std::vector<double>& values);

    // 0 at the start of the axis, and 1 at its end.
    [[nodiscard]] double place(double value) const;
    [[nodiscard]] const std::vector<double>& ticks() const { return ticks_; }
    [[nodiscard]] bool logarithmic() const { return logarithmic_; }

private:
    bool logarithmic_ = false;
    double low_ = 0;
    double high_ = 1;
    std::vector<double> ticks_;
};

}  // namespace warpbook::pages
