// The inputs and the expected results of this chapter's exercises. All borders are clamped.

#include <algorithm>
#include <array>

#include "common/exercise/problem.hpp"

namespace stencil::exercises {
namespace {

using namespace warpbook;
using namespace warpbook::exercise;

using Bytes = std::vector<std::uint8_t>;

Bytes noise(Extent size, Random& random) {
    Bytes image(size.area());
    for (std::uint8_t& pixel : image) {
        pixel = random.integer(0, 255);
    }
    return image;
}

template <class T>
int at(const std::vector<T>& image, Extent size, int x, int y) {
    return image[std::clamp(y, 0, size.height - 1) * size.width + std::clamp(x, 0, size.width - 1)];
}

// The image whose pixel at (x, y) is rule(x, y).
template <class T, class Rule>
std::vector<T> image_of(Extent size, Rule rule) {
    std::vector<T> image(size.area());
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image[y * size.width + x] = rule(x, y);
        }
    }
    return image;
}

// Thirteen places of a 5x5 mask, the centre among them. Place 1 is set and its mirror images are
// not, so an answer that flips or transposes the mask is wrong on every seed.
std::vector<int> random_places(Random& random) {
    std::vector<int> places = {1, 12};
    std::vector<int> unused = {0, 2, 4, 6, 7, 8, 9, 10, 11, 13, 14, 15, 16, 17, 18, 19, 20, 22, 24};
    while (places.size() < 13) {
        const auto chosen = unused.begin() + random.integer(0, static_cast<int>(unused.size()) - 1);
        places.push_back(*chosen);
        unused.erase(chosen);
    }
    return places;
}

Call make_erode(Extent size, Random& random) {
    const Bytes image = noise(size, random);
    const std::vector<int> places = random_places(random);
    Bytes mask(25);
    for (const int place : places) {
        mask[place] = 1;
    }
    const Bytes result = image_of<std::uint8_t>(size, [&](int x, int y) {
        int least = 255;
        for (const int place : places) {
            least = std::min(least, at(image, size, x + place % 5 - 2, y + place / 5 - 2));
        }
        return least;
    });
    return Call()
        .input("image", image)
        .input("mask", mask)
        .output("result", result, {size.width, size.height})
        .value("width", size.width)
        .value("height", size.height);
}

// The mean with these weights along each axis, rounded to nearest, halves up.
Call weighted_mean(Extent size, Random& random, const std::vector<int>& weights) {
    const int side = static_cast<int>(weights.size());
    int total = 0;
    for (const int weight : weights) {
        total += weight;
    }
    const auto sum_along = [&](const auto& source, int x, int y, int dx, int dy) {
        int sum = 0;
        for (int i = 0; i < side; ++i) {
            sum += weights[i] * at(source, size, x + (i - side / 2) * dx, y + (i - side / 2) * dy);
        }
        return sum;
    };
    const Bytes image = noise(size, random);
    const auto rows =
        image_of<int>(size, [&](int x, int y) { return sum_along(image, x, y, 1, 0); });
    const Bytes result = image_of<std::uint8_t>(size, [&](int x, int y) {
        return (sum_along(rows, x, y, 0, 1) + total * total / 2) / (total * total);
    });
    return Call()
        .input("image", image)
        .output("result", result, {size.width, size.height})
        .value("width", size.width)
        .value("height", size.height);
}

Call make_blur(Extent size, Random& random) {
    return weighted_mean(size, random, {1, 2, 1});
}

// The radius follows from the size, so that a rubric's sizes choose the radii that are tried.
Call make_box_mean(Extent size, Random& random) {
    const int radius = is_long_strip(size) ? 1 : 1 + (size.width + size.height) % 7;
    return weighted_mean(size, random, std::vector<int>(2 * radius + 1, 1)).value("radius", radius);
}

using Four = std::array<float, 4>;

// The coefficients of the cubic from p[1] to p[2] whose slopes there are central differences.
Four cubic(const Four& p) {
    const float rise = p[2] - p[1];
    const float start = (p[2] - p[0]) / 2;
    const float end = (p[3] - p[1]) / 2;
    return {p[1], start, 3 * rise - 2 * start - end, start + end - 2 * rise};
}

// Cubics along the rows and then down the columns: the same numbers as the exercise's matrix gives,
// by another road. They are small multiples of 1/4, so neither road rounds.
Call make_bicubic(Extent size, Random& random) {
    const Bytes image = noise(size, random);
    std::vector<float> table(size.area() * 16);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            Four rows[4];
            for (int j = 0; j < 4; ++j) {
                for (int i = 0; i < 4; ++i) {
                    rows[j][i] = static_cast<float>(at(image, size, x - 1 + i, y - 1 + j));
                }
                rows[j] = cubic(rows[j]);
            }
            for (int i = 0; i < 4; ++i) {
                const Four column = cubic({rows[0][i], rows[1][i], rows[2][i], rows[3][i]});
                for (int j = 0; j < 4; ++j) {
                    table[16 * (y * size.width + x) + 4 * j + i] = column[j];
                }
            }
        }
    }
    return Call()
        .input("image", image)
        .output("table", table, {size.width, size.height, 16})
        .value("width", size.width)
        .value("height", size.height);
}

const AddProblem erode("erode", make_erode);
const AddProblem blur("blur", make_blur);
const AddProblem box_mean("box-mean", make_box_mean);
const AddProblem bicubic("bicubic", make_bicubic);

}  // namespace
}  // namespace stencil::exercises
