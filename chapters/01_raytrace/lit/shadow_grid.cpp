#include "chapters/01_raytrace/lit/shadow_grid.hpp"

#include <algorithm>
#include <numeric>

#include "chapters/01_raytrace/lit/tree.hpp"

namespace raytrace::lit {
namespace {

constexpr int most_cells_a_side = 2048;

// With room for the rounding both of a ray's test and of its place in the grid.
float reach(float4 ball) {
    return ball.w + 2 * box_margin;
}

GridAxis axis_over(const std::vector<float4>& balls, float3 direction, int cells) {
    float low = balls.empty() ? 0 : INFINITY;
    float high = balls.empty() ? 1 : -INFINITY;
    for (const float4& ball : balls) {
        low = std::min(low, dot(xyz(ball), direction) - reach(ball));
        high = std::max(high, dot(xyz(ball), direction) + reach(ball));
    }
    return {direction, low, cells / (high - low), cells};
}

// The cells that a ball covers along one axis.
struct Cover {
    int first;
    int end;

    Cover(const GridAxis& axis, float4 ball) {
        const float middle = axis.place(xyz(ball));
        const float half = reach(ball) * axis.cells_a_unit;
        first = std::max(static_cast<int>(middle - half), 0);
        end = std::min(static_cast<int>(middle + half) + 1, axis.cells);
    }

    [[nodiscard]] std::size_t size() const { return end - first; }
};

template <class Visit>
void for_each_cell(const ShadowLists& lists, float4 ball, Visit visit) {
    const Cover columns(lists.across, ball);
    const Cover rows(lists.up, ball);
    for (int row = rows.first; row < rows.end; ++row) {
        for (int column = columns.first; column < columns.end; ++column) {
            visit(row * lists.across.cells + column);
        }
    }
}

// About nine cells a ball, or fewer if the lists would be too long.
ShadowLists empty_grid(const std::vector<float4>& balls, float3 to_light) {
    const float3 across = unit(cross({0, 1, 0}, to_light));
    int side = std::min(static_cast<int>(32 + 3 * std::sqrt(balls.size())), most_cells_a_side);
    ShadowLists lists;
    for (;; side = side * 3 / 4) {
        lists.across = axis_over(balls, across, side);
        lists.up = axis_over(balls, cross(to_light, across), side);
        std::size_t members = 0;
        for (const float4& ball : balls) {
            members += Cover(lists.across, ball).size() * Cover(lists.up, ball).size();
        }
        if (members <= most_grid_members(balls.size())) {
            lists.starts.resize(side * side + 1);
            lists.members.resize(members);
            return lists;
        }
    }
}

}  // namespace

ShadowLists build_shadow_lists(const std::vector<float4>& balls, float3 to_light) {
    ShadowLists lists = empty_grid(balls, to_light);
    std::vector<std::pair<float, int>> farthest_first;
    farthest_first.reserve(balls.size());
    for (const float4& ball : balls) {
        farthest_first.emplace_back(dot(xyz(ball), to_light), farthest_first.size());
        for_each_cell(lists, ball, [&](int cell) { ++lists.starts[cell]; });
    }
    std::ranges::sort(farthest_first);

    // The sums say where each list ends. Filling it from the back moves them to where it starts.
    std::partial_sum(lists.starts.begin(), lists.starts.end(), lists.starts.begin());
    for (const std::pair<float, int>& each : farthest_first) {
        for_each_cell(lists, balls[each.second],
                      [&](int cell) { lists.members[--lists.starts[cell]] = each.second; });
    }
    return lists;
}

}  // namespace raytrace::lit
