#include "common/io/sample_picture.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "common/base/parallel.hpp"
#include "common/base/random.hpp"

// The scene is laid out in (u, v): v runs from 0 at the top to 1 at the bottom, and u from 0 to the
// picture's aspect ratio. There is no sin or exp, whose last bits differ between libraries.

namespace warpbook {
namespace {

using Row = std::vector<float>;

constexpr float shore = 0.70f;  // v of the water's edge
constexpr int grid = 256;       // cells a side of the noise texture

float mix(float from, float to, float part) {
    return from + (to - from) * part;
}

// Fractal value noise in about -1..1 that repeats every `grid` cells: each octave blends random
// numbers on a lattice twice as fine as the last.
Row make_texture(Random& random) {
    Row texture(grid * grid);
    float weight = 0.6f;
    for (int step = 32; step >= 1; step /= 2, weight *= 0.55f) {
        const int side = grid / step;
        Row lattice(side * side);
        for (float& value : lattice) value = random.uniform(-weight, weight);
        const auto at = [&](int x, int y) { return lattice[y % side * side + x % side]; };
        const auto ease = [&](int position) {
            const float t = static_cast<float>(position % step) / step;
            return t * t * (3 - 2 * t);
        };
        for (int i = 0; i < grid * grid; ++i) {
            const int x = i % grid / step, y = i / grid / step;
            const float across = ease(i % grid);
            texture[i] += mix(mix(at(x, y), at(x + 1, y), across),
                              mix(at(x, y + 1), at(x + 1, y + 1), across), ease(i / grid));
        }
    }
    return texture;
}

class Bay {
public:
    Bay(Extent size, std::uint64_t seed)
        : size_(size),
          aspect_(std::clamp(static_cast<float>(size.width) / size.height, 0.5f, 3.0f)),
          pixel_(aspect_ / size.width) {
        Random random(seed);
        texture_ = make_texture(random);
        grain_seed_ = random.bits();
        for (int layer = 0; layer < hill_count; ++layer) {
            Row& crest = crests_[layer] = noise(random.integer(0, grid - 1), 110 + 35 * layer);
            for (float& v : crest) v = 0.43f + 0.09f * layer - v * (0.15f - 0.035f * layer);
            summits_[layer] = *std::ranges::min_element(crest);
            passes_[layer] = *std::ranges::max_element(crest);
        }
        for (float left = 0.02f * aspect_; left < 0.46f * aspect_;) {
            const int tallest = random.integer(0, 1) == 0 ? 9 : 20;
            const float floors = random.integer(4, tallest);
            const int windows = random.integer(3, 6);
            towers_.push_back({left, windows, floors, random.uniform(34, 66), random.bits()});
            left += (windows + random.uniform(0.5f, 1.3f)) * window_pitch;
        }
    }

    // `row` is scratch space of the picture's width.
    void paint(int y, Row& row, std::uint8_t* pixels) const {
        const float v = (y + 0.5f) / size_.height;
        if (v < shore) {
            paint_land(v, row);
        } else {
            paint_water(v, row);
        }
        Random random(Random(grain_seed_ + y).bits());
        // Lone bright and dark pixels: stars, glints and dust.
        for (int x = random.integer(0, 5000); x < size_.width; x += random.integer(1, 5000)) {
            row[x] = v < 0.3f || random.bits() % 2 ? random.uniform(170, 250) : 12;
        }
        // Grain, from a hash of x: unlike a sequence of random numbers, it vectorises.
        const auto salt = static_cast<std::uint32_t>(random.bits());
        const float* greys = row.data();
        for (int x = 0, width = size_.width; x < width; ++x) {
            std::uint32_t hash = (x + salt) * 0x9e3779b9U;
            hash = (hash ^ hash >> 15) * 0x85ebca6bU;
            const int grain = static_cast<int>((hash >> 30) + (hash >> 28 & 3)) - 3;
            pixels[x] = std::clamp(static_cast<int>(greys[x]) + grain, 0, 255);
        }
    }

private:
    static constexpr int hill_count = 3;
    static constexpr float window_pitch = 0.0115f;
    static constexpr float floor_height = 0.0135f;

    struct Tower {
        float left;
        int windows;
        float floors;
        float grey;
        std::uint64_t lights;
    };

    [[nodiscard]] float u_of(int x) const { return (x + 0.5f) * pixel_; }

    // The first column whose centre is at or right of u.
    [[nodiscard]] int column(float u) const {
        return std::clamp<long>(std::lround(u / pixel_), 0, size_.width);
    }

    void fill(Row& row, float left, float right, float grey) const {
        std::fill(row.begin() + column(left), row.begin() + column(right), grey);
    }

    // The texture under a row of pixels: its line `down`, from cell `first`, at `scale` cells to a
    // unit of u. Filling cell by cell leaves the compiler a loop that it can vectorise.
    [[nodiscard]] Row noise(float down, float scale, int first = 0) const {
        const int line = static_cast<int>(down);
        const auto at = [&](int cell) {
            const int i = (first + cell) % grid;
            return mix(texture_[line % grid * grid + i], texture_[(line + 1) % grid * grid + i],
                       down - line);
        };
        Row values(size_.width);
        const float step = scale * pixel_;
        for (int x = 0, cell = 0; x < size_.width; ++cell) {
            const float left = at(cell), right = at(cell + 1);
            const int end = std::min<long>(size_.width, std::lround((cell + 1) / step));
            for (; x < end; ++x) values[x] = mix(left, right, (x + 0.5f) * step - cell);
        }
        return values;
    }

    void paint_land(float v, Row& row) const {
        if (v < passes_[0]) paint_sky(v, row);
        paint_hills(v, row);
        paint_bridge(v, row);
        paint_town(v, row);
        if (v > shore - 0.006f) fill(row, 0, aspect_, 26);
    }

    // Nearer hills are darker, and mist lies at the foot of each.
    void paint_hills(float v, Row& row) const {
        for (int layer = 0; layer < hill_count; ++layer) {
            if (v < summits_[layer] || (layer + 1 < hill_count && v >= passes_[layer + 1]))
                continue;
            const Row rock = noise(v * 420, 380, 70 * layer);
            for (int x = 0; x < size_.width; ++x) {
                const float depth = v - crests_[layer][x];
                if (depth >= 0)
                    row[x] = 106 - 24 * layer + depth * 170 + rock[x] * (12 + 4 * layer);
            }
        }
    }

    void paint_sky(float v, Row& row) const {
        constexpr float radius = 0.075f;
        const float moon_u = 0.68f * aspect_, down = v - 0.19f;
        const Row clouds = noise(v * 300, 70);
        for (int x = 0; x < size_.width; ++x) {
            const float across = u_of(x) - moon_u;
            const float glow = 1 / (1 + 45 * (across * across + down * down));
            const float cloud = (clouds[x] + std::abs(clouds[x])) / 2;
            row[x] = 44 + 215 * v + 62 * glow + cloud * (45 + 70 * glow);
        }
        if (std::abs(down) > radius) return;
        const Row seas = noise(v * 620, 620);
        for (int x = column(moon_u - radius); x < column(moon_u + radius); ++x) {
            const float across = u_of(x) - moon_u;
            const float inside = (radius * radius - across * across - down * down) / (2 * radius);
            const float grey = 226 + 42 * std::min(seas[x], 0.25f);
            row[x] = mix(row[x], grey, std::clamp(inside / pixel_, 0.0f, 1.0f));
        }
    }

    void paint_bridge(float v, Row& row) const {
        constexpr float top = 0.40f, deck = 0.655f;
        if (v < top) return;
        const float pylon = 0.76f * aspect_;
        const float half_cable = std::max(0.0009f, pixel_ / 2);
        for (int cable = 1; cable <= 7 && v < deck; ++cable) {
            const float anchor = top + 0.012f * (8 - cable);
            if (v < anchor) continue;
            const float reach = 0.034f * aspect_ * cable * (v - anchor) / (deck - anchor);
            for (const float u : {pylon - reach, pylon + reach}) {
                fill(row, u - half_cable, u + half_cable, 205);
            }
        }
        const float half_pylon = 0.003f + 0.018f * (v - top);
        fill(row, pylon - half_pylon, pylon, 28);
        fill(row, pylon, pylon + half_pylon, 190);
        if (v >= deck && v < deck + 0.013f) {
            fill(row, 0.4f * aspect_, aspect_, v < deck + 0.003f ? 195 : 24);
        }
    }

    void paint_town(float v, Row& row) const {
        const float level = (shore - v) / floor_height;
        const int storey = static_cast<int>(level);
        for (const Tower& tower : towers_) {
            const float width = (tower.windows + 0.5f) * window_pitch;
            if (level > tower.floors + 0.5f) {
                const float mast = tower.left + width / 2;
                if (tower.floors > 12 && level < tower.floors + 4) {
                    fill(row, mast, mast + std::max(0.002f, pixel_), 22);
                }
                continue;
            }
            fill(row, tower.left, tower.left + width, tower.grey);
            if (level - storey < 0.5f) continue;
            Random lights(tower.lights + storey);
            for (int window = 0; window < tower.windows; ++window) {
                const float left = tower.left + (window + 0.5f) * window_pitch;
                const float grey = lights.bits() % 2 ? lights.uniform(165, 245) : tower.grey - 16;
                fill(row, left, left + window_pitch / 2, grey);
            }
        }
    }

    // The land upside down and darker, shifted by ripples that grow towards the viewer.
    void paint_water(float v, Row& row) const {
        const float nearness = (v - shore) / (1 - shore);
        Row land(row.size());
        paint_land(shore - nearness * (0.34f + 0.26f * nearness), land);
        const Row ripples = noise(3600 * nearness / (1 + nearness), 150);
        const float sway = (0.004f + 0.06f * nearness) / pixel_;
        for (int x = 0; x < size_.width; ++x) {
            const float ripple = ripples[x];
            const int source = std::clamp(x + static_cast<int>(ripple * sway), 0, size_.width - 1);
            row[x] = 14 + land[source] * (0.62f + 0.2f * ripple);
        }
    }

    Extent size_;
    float aspect_;
    float pixel_;  // a pixel's width in u
    Row texture_;
    Row crests_[hill_count];          // v of each range's skyline, by column
    float summits_[hill_count] = {};  // its highest point
    float passes_[hill_count] = {};   // its lowest, below which it hides all behind it
    std::vector<Tower> towers_;
    std::uint64_t grain_seed_ = 0;
};

}  // namespace

Image<std::uint8_t> sample_picture(Extent size, std::uint64_t seed) {
    const Bay bay(size, seed);
    Image<std::uint8_t> picture{size, std::vector<std::uint8_t>(size.area())};
    parallel_for(size.height, size.width, [&](int y) {
        Row row(size.width);
        bay.paint(y, row, &picture.pixels[static_cast<std::size_t>(y) * size.width]);
    });
    return picture;
}

}  // namespace warpbook
