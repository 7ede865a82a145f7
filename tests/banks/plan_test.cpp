// The plans of the matrix product's top rung. The card decides which one a run follows, so these
// tests follow the others too.

#include "chapters/04_banks/matmul/plan.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>

#include "chapters/04_banks/matmul/problem.hpp"
#include "common/cuda/buffer.hpp"
#include "tests/support/ladder.hpp"

using namespace banks::matmul;

namespace {

std::vector<float> product_by(const Plan& plan, const Factors& factors) {
    const GuardedAllocations guarded;
    const DeviceBuffer<float> a(factors.a);
    const DeviceBuffer<float> b(factors.b);
    DeviceBuffer<float> c(factors.size.area());
    DeviceBuffer<float> scratch(plan.scratch_floats());
    c.poison();
    scratch.poison();
    follow_plan({a.data(), b.data(), c.data(), factors.size, factors.depth}, plan, scratch.data());
    finish_launches("pipelined");
    CHECK(find_damaged_guard().empty());
    return c.download();
}

// With small whole numbers, the sums are exact in any order.
void check_plan(Extent size, int depth, int tiling, int blocks) {
    CAPTURE(size.width, size.height, depth, tiling, blocks);
    Factors factors = random_factors(size, depth, 3);
    for (std::vector<float>* values : {&factors.a, &factors.b}) {
        std::ranges::transform(*values, values->begin(), [](float x) { return std::round(9 * x); });
    }
    const bool same =
        product_by(make_plan(size, depth, tiling, blocks), factors) == reference(factors);
    CHECK(same);
}

}  // namespace

TEST_CASE("every tiling is right around the edges of its tile and of its ring") {
    NEEDS_DEVICE();
    for (int i = 0; i < std::ssize(tilings); ++i) {
        const auto [width, height] = tilings[i].tile;
        const int step = tilings[i].step_depth;
        for (const Extent size : {Extent{width - 4, height - 1},
                                  {width - 1, height},
                                  {width, height},
                                  {width + 1, height + 1},
                                  {width + 4, height + 1}}) {
            check_plan(size, step + 1, i, 1);
        }
        const int ring = tilings[i].stages * step;
        for (const int depth :
             {1, step - 1, step, ring - step, ring - 1, ring, ring + 1, 2 * ring + 3}) {
            check_plan({36, 3}, depth, i, 1);
            check_plan({5, 3}, depth, i, 1);
        }
    }
}

TEST_CASE("every tiling is right however its tiles are shared") {
    NEEDS_DEVICE();
    for (int i = 0; i < std::ssize(tilings); ++i) {
        const auto [width, height] = tilings[i].tile;
        // Four tiles of five steps. 3 blocks split one tile, and 8 each tile evenly. Some of 5 or 7
        // have two pieces, and each of 20 has a single step.
        for (const int blocks : {2, 3, 4, 5, 7, 8, 20}) {
            const Extent size{width + 4 + blocks % 2, height + 3};
            check_plan(size, 5 * tilings[i].step_depth - 3, i, blocks);
        }
        check_plan({width + 4, 3}, 2 * tilings[i].step_depth, i, 3);
    }
}

TEST_CASE("a product of split tiles is the same in every run") {
    NEEDS_DEVICE();
    const Factors factors = random_factors({40, 20}, 900, 4);
    const Plan plan = make_plan(factors.size, factors.depth, std::ssize(tilings) - 1, 101);
    const std::vector<float> first = product_by(plan, factors);
    for (int run = 0; run < 3; ++run) {
        CHECK(product_by(plan, factors) == first);
    }
}

TEST_CASE("in every possible plan the shares cover the line, and no two pieces share a place") {
    // The last is as deep as a product can be.
    for (const auto& [size, depth] : {std::pair<Extent, int>{{1, 1}, 1},
                                      {{300, 300}, 20},
                                      {{3000, 500}, 3000},
                                      {{1, 1}, static_cast<int>(max_area)}}) {
        for (const int multiprocessors : {1, 7, 132}) {
            for (const Plan& plan : possible_plans(size, depth, multiprocessors)) {
                CAPTURE(size.width, depth, plan.tiling, plan.blocks);
                std::set<std::size_t> places;
                bool right =
                    plan.start_of(0) == 0 && plan.start_of(plan.blocks) == plan.line_length();
                for (int block = 0; block < plan.blocks && plan.split_tiles > 0; ++block) {
                    const int first = plan.start_of(block);
                    const int last = plan.start_of(block + 1) - 1;
                    right = right && first <= last && plan.block_of(first) == block &&
                            plan.block_of(last) == block;
                    for (int tile = first / plan.steps; tile <= last / plan.steps; ++tile) {
                        right = places.insert(Plan::place_of(block, tile)).second && right;
                    }
                }
                CHECK(right);
                const std::size_t used = places.empty() ? 0 : *places.rbegin() + 1;
                CHECK(used * tilings[plan.tiling].tile.area() <= plan.scratch_floats());
            }
        }
    }
}

TEST_CASE("the best plan follows the shape and the card") {
    const auto tile_of = [](const Plan& plan) { return tilings[plan.tiling].tile; };
    CHECK(tile_of(best_plan({5000, 5000}, 5000, 132)) == Extent{256, 128});
    CHECK(tile_of(best_plan({5000, 2}, 5000, 132)).height == 16);

    // A small product is cut finer for a large card, and a second launch would not pay.
    CHECK(tile_of(best_plan({250, 250}, 250, 2)).width >= 128);
    CHECK(tile_of(best_plan({250, 250}, 250, 132)).width <= 64);
    CHECK(best_plan({250, 250}, 250, 132).split_tiles == 0);

    // Only a split depth gives every multiprocessor work here.
    CHECK(best_plan({64, 64}, 50000, 132).blocks >= 120);
    // One tile more than there are multiprocessors must not take twice as long.
    CHECK(best_plan({7 * 256, 19 * 128}, 5000, 132).split_tiles > 0);
}
