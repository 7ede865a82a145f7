// The inputs and the CPU reference of this chapter's puzzles.
//
// Every input is a small whole number, so that results are exact, and easy to read in a message.

#include <algorithm>
#include <cmath>

#include "common/exercise/problem.hpp"

namespace warpbook::exercise {
namespace {

// The threads in a block, where a puzzle gives each block a piece of the array.
constexpr std::size_t piece = 256;

// Numbers from 1 to 99 that rise and fall. The noise makes a wrong index give a wrong result.
template <class T = float>
std::vector<T> wave(std::size_t count, Random& random) {
    const float start = random.uniform(0, 6);
    const float step = random.uniform(12, 20) / count;
    std::vector<T> values(count);
    for (std::size_t i = 0; i < count; ++i) {
        values[i] = static_cast<int>(47 + 44 * std::sin(start + step * i)) + random.integer(0, 7);
    }
    return values;
}

// A sky with a sun on the left, over hills that climb to the right.
std::vector<float> landscape(Extent size, Random& random) {
    std::vector<float> pixels;
    for (int row = 0; row < size.height; ++row) {
        for (int column = 0; column < size.width; ++column) {
            const float x = static_cast<float>(column) / size.height;
            const float y = static_cast<float>(row) / size.height;
            int grey = static_cast<int>(110 + 80 * y);
            if (std::hypot(x - 0.3f, y - 0.28f) < 0.16f) grey = 248;
            if (y > 0.85f - 0.25f * x + 0.06f * std::sin(9 * x)) grey = 30;
            pixels.push_back(grey + random.integer(0, 7));
        }
    }
    return pixels;
}

// A list is one row, except at the largest sizes, where one row would be too long to draw.
Shape shape_of(Extent size) {
    return {size.width, size.height};
}

int count_of(Extent size) {
    return static_cast<int>(size.area());
}

Call add_ten(Extent size, Random& random) {
    const std::vector<float> in = wave(size.area(), random);
    std::vector<float> out = in;
    for (float& value : out) value += 10;
    return Call().output("out", out, shape_of(size)).input("in", in).value("count", count_of(size));
}

Call squares(Extent size, Random& random) {
    const std::vector<float> before = wave(size.area(), random);
    std::vector<float> after = before;
    for (float& value : after) value *= value;
    return Call().updated("values", before, after, shape_of(size)).value("count", count_of(size));
}

Call add_arrays(Extent size, Random& random) {
    const std::vector<float> a = wave(size.area(), random);
    const std::vector<float> b = wave(size.area(), random);
    std::vector<float> sums = a;
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += b[i];
    return Call()
        .output("sums", sums, shape_of(size))
        .input("a", a)
        .input("b", b)
        .value("count", count_of(size));
}

Call temperatures(Extent size, Random& random) {
    const std::vector<float> celsius = wave(size.area(), random);
    std::vector<float> fahrenheit = celsius;
    for (float& value : fahrenheit) value = 1.8f * value + 32;
    return Call()
        .output("fahrenheit", fahrenheit, shape_of(size), {.absolute = 0.001})  // 1.8 is not exact
        .input("celsius", celsius)
        .value("count", count_of(size))
        .on_host();
}

Call mirror(Extent size, Random& random) {
    const std::vector<float> in = landscape(size, random);
    std::vector<float> out = in;
    for (auto row = out.begin(); row != out.end(); row += size.width) {
        std::reverse(row, row + size.width);
    }
    return Call()
        .output("out", out, shape_of(size))
        .input("in", in)
        .value("width", size.width)
        .value("height", size.height);
}

Call negative(Extent size, Random& random) {
    const std::vector<float> before = landscape(size, random);
    std::vector<float> after = before;
    for (float& pixel : after) pixel = 255 - pixel;
    return Call()
        .updated("pixels", before, after, shape_of(size))
        .value("width", size.width)
        .value("height", size.height);
}

Call times_table(Extent size, Random& random) {
    const std::vector<float> top = wave(size.width, random);
    const std::vector<float> side = wave(size.height, random);
    std::vector<float> table;
    for (const float of_row : side) {
        for (const float of_column : top) table.push_back(of_row * of_column);
    }
    return Call()
        .output("table", table, shape_of(size))
        .input("top", top)
        .input("side", side)
        .value("width", size.width)
        .value("height", size.height)
        .on_host();
}

Call scale(Extent size, Random& random) {
    const float factor = random.integer(2, 9);
    const std::vector<float> before = wave(size.area(), random);
    std::vector<float> after = before;
    for (float& value : after) value *= factor;
    return Call()
        .updated("values", before, after, shape_of(size))
        .value("factor", factor)
        .value("count", count_of(size));
}

Call reverse_pieces(Extent size, Random& random) {
    const std::vector<int> before = wave<int>(size.area(), random);
    std::vector<int> after = before;
    for (std::size_t first = 0; first + piece <= after.size(); first += piece) {
        std::reverse(after.data() + first, after.data() + first + piece);
    }
    return Call().updated("values", before, after, shape_of(size)).value("count", count_of(size));
}

Call sum_pieces(Extent size, Random& random) {
    const std::vector<int> in = wave<int>(size.area(), random);
    std::vector<int> sums((in.size() + piece - 1) / piece);
    for (std::size_t i = 0; i < in.size(); ++i) sums[i / piece] += in[i];
    return Call()
        .output("sums", sums, {static_cast<int>(sums.size())})
        .input("in", in)
        .value("count", count_of(size));
}

const AddProblem problems[] = {
    {"add-ten", add_ten},           {"squares", squares}, {"add-arrays", add_arrays},
    {"temperatures", temperatures}, {"mirror", mirror},   {"negative", negative},
    {"times-table", times_table},   {"scale", scale},     {"reverse-pieces", reverse_pieces},
    {"sum-pieces", sum_pieces}};

}  // namespace
}  // namespace warpbook::exercise
