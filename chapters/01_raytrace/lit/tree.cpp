#include "chapters/01_raytrace/lit/tree.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "chapters/01_raytrace/lit/box.hpp"

namespace raytrace::lit {
namespace {

struct Item {
    float4 ball;
    int index;
};

using Items = std::span<Item>;
using Axis = float float4::*;

constexpr int bin_count = 16;

struct Bin {
    Box box;
    int count = 0;

    void add(const Bin& other) {
        box.add(other.box);
        count += other.count;
    }

    // A ray meets a box with a chance in proportion to its surface, and then pays for what is in
    // it.
    [[nodiscard]] float cost() const { return count > 0 ? box.area() * count : INFINITY; }
};

// A plane across one axis, between two of the bins that divide the balls' centres.
struct Cut {
    Axis axis;
    float low;
    float width;
    int bins_before = 0;
    float cost = INFINITY;

    [[nodiscard]] int bin_of(const Item& item) const {
        return std::min(static_cast<int>((item.ball.*axis - low) / width * bin_count),
                        bin_count - 1);
    }
};

// The surface area heuristic: moves the cut to where its two sides cost least.
void place_by_area(Items items, Cut& cut) {
    std::array<Bin, bin_count> bins;
    for (const Item& item : items) {
        bins[cut.bin_of(item)].add({box_around(item.ball), 1});
    }
    std::array<float, bin_count> cost_from{};
    Bin side;
    for (int bin = bin_count - 1; bin > 0; --bin) {
        if (bins[bin].count > 0) {
            side.add(bins[bin]);
            cost_from[bin] = side.cost();
        }
    }
    side = bins[0];
    for (int bin = 1; bin < bin_count; ++bin) {
        if (bins[bin].count > 0) {
            if (const float cost = side.cost() + cost_from[bin]; cost < cut.cost) {
                cut.cost = cost;
                cut.bins_before = bin;
            }
            side.add(bins[bin]);
        }
    }
}

// Reorders two or more balls into two groups, and returns the size of the first.
std::size_t split(Items items, int levels_left) {
    Box centres;
    for (const Item& item : items) {
        centres.add({xyz(item.ball), xyz(item.ball)});
    }
    const float3 size = centres.high - centres.low;
    std::array<Cut, 3> cuts{{{&float4::x, centres.low.x, size.x},
                             {&float4::y, centres.low.y, size.y},
                             {&float4::z, centres.low.z, size.z}}};

    // The heuristic may cut off one ball at a time. Halving always ends in log2(n) levels, so we
    // turn to it while that many are left.
    const bool levels_to_spare = static_cast<int>(std::bit_width(items.size())) < levels_left;
    if (levels_to_spare && items.size() > 2) {
        for (Cut& cut : cuts) {
            if (cut.width > 0) {
                place_by_area(items, cut);
            }
        }
        const Cut& best = *std::ranges::min_element(cuts, {}, &Cut::cost);
        if (best.bins_before > 0) {
            const auto goes_first = [&](const Item& item) {
                return best.bin_of(item) < best.bins_before;
            };
            return std::partition(items.begin(), items.end(), goes_first) - items.begin();
        }
    }
    const Axis axis = std::ranges::max_element(cuts, {}, &Cut::width)->axis;
    const std::size_t half = items.size() / 2;
    std::nth_element(items.begin(), items.begin() + half, items.end(),
                     [&](const Item& a, const Item& b) { return a.ball.*axis < b.ball.*axis; });
    return half;
}

// Makes `child` stand for these balls, and returns the box around them. A subtree of n balls has
// n - 1 nodes, which lie together from `place` on.
Box build(Items items, std::vector<Node>& nodes, int place, int levels_left, Child& child) {
    const float3 margin{box_margin, box_margin, box_margin};
    if (items.size() == 1) {
        const float4 ball = items[0].ball;
        child = leaf_for(ball, items[0].index);
        return box_around(ball);
    }
    const int first = static_cast<int>(split(items, levels_left));
    Box box = build(items.first(first), nodes, place + 1, levels_left - 1, nodes[place].left);
    box.add(build(items.subspan(first), nodes, place + first, levels_left - 1, nodes[place].right));
    child = {box.centre(), place, box.half() + margin};
    return box;
}

}  // namespace

std::vector<Node> build_tree(const std::vector<float4>& balls) {
    std::vector<Item> items;
    items.reserve(balls.size());
    for (const float4& ball : balls) {
        items.push_back({ball, static_cast<int>(items.size())});
    }
    // The root needs two children. Testing ball 0 twice does no harm.
    while (items.size() < 2) {
        items.push_back({make_float4(0, 0, 0, 0), 0});
    }
    std::vector<Node> nodes(items.size() - 1);
    Child whole;
    build(items, nodes, 0, max_tree_depth, whole);
    return nodes;
}

}  // namespace raytrace::lit
