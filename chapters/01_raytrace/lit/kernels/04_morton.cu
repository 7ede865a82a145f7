// When the spheres move, the CPU takes far longer to build a tree than the GPU takes to draw with
// it. This rung builds its tree (morton_tree.cu) and its shadow grids (beam_grid.cuh) on the GPU.

#include <algorithm>

#include "chapters/01_raytrace/lit/kernels/beam_grid.cuh"
#include "chapters/01_raytrace/lit/kernels/morton_tree.hpp"
#include "chapters/01_raytrace/lit/kernels/tile.cuh"

namespace raytrace::lit {
namespace {

constexpr int beam_threads = 64;
constexpr int most_cells = 1 << 21;  // for each light; 256 MiB in all

// Row blockIdx.y of the launch makes that light's grid. The host never learns how far the scene
// reaches, since a copy would make it wait. So every thread lays out the cells from the root's box.
__global__ void cast_beams(const Node* nodes, int cells_a_light, CellLayout* layouts,
                           ShadowCell* cells) {
    const float3 to_light = light(blockIdx.y).direction;
    const Child scene = joined(load(nodes[0].left), load(nodes[0].right), 0);
    const CellLayout layout = CellLayout::over(scene, to_light, cells_a_light);
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i == 0) {
        layouts[blockIdx.y] = layout;
    }
    if (i < layout.columns * layout.rows) {
        // The beam starts outside the scene, and takes in the cell's corners.
        const Ray beam{along(layout.middle_of(i), 4, to_light), -1 * to_light};
        ShadowCell& cell = cells[i * light_count + blockIdx.y];
        cell.count = list_balls(nodes, beam, 0.708f * layout.side + box_margin, cell.balls);
    }
}

struct CellsAndTree {
    TreeWalk tree;
    const CellLayout* __restrict__ layouts;
    const ShadowCell* __restrict__ cells;

    template <Want want>
    [[nodiscard]] __device__ Nearest find(const Ray& ray) const {
        if constexpr (want == Want::nearest) {
            return tree.find<want>(ray);
        } else {
            static_assert(light_count == 2);
            return shade(ray.direction.x == light(0).direction.x ? 0 : 1, ray);
        }
    }

    [[nodiscard]] __device__ Nearest shade(int lamp, const Ray& ray) const {
        if (cells != nullptr) {
            Nearest hit;
            const int place = layouts[lamp].cell_at(ray.origin);
            if (place < 0) {
                return hit;
            }
            const ShadowCell& cell = cells[place * light_count + lamp];
            const int count = __ldg(&cell.count);
#pragma unroll 1
            for (int i = 0; i < count && !hit.found(); ++i) {
                const int index = __ldg(&cell.balls[i]);
                hit.consider(ray, __ldg(&tree.balls[index]), index);
            }
            if (hit.found() || count < cell_slots) {
                return hit;
            }
        }
        return tree.find<Want::any>(ray);
    }
};

__global__ void __launch_bounds__(tile_threads, resident_blocks)
    trace_morton(Frame frame, World world, const Node* nodes, const CellLayout* layouts,
                 const ShadowCell* cells) {
    draw_tile(frame, world, CellsAndTree{{nodes, world.balls, world.count}, layouts, cells});
}

// A beam costs about half of what the grids save on a pixel, so there are no more cells than
// pixels. If that leaves too few for each ball, most lists would be full, and we do without.
int cells_for(const Job& job) {
    const std::size_t balls = job.world.count;
    const std::size_t most = std::min<std::size_t>(job.frame.size.area(), most_cells);
    if (balls == 0 || 3 * balls > most) {
        return 0;
    }
    return ceil_div(std::min(10 * balls + 16384, most), beam_threads) * beam_threads;
}

class Morton {
public:
    explicit Morton(const Job& job)
        : tree_(job.world.count),
          cells_a_light_(cells_for(job)),
          cells_(light_count * cells_a_light_) {
        build(job.world);
    }

    void run(const Job& job) {
        if (job.moved) {
            build(job.world);
        }
        if (job.frame.tiles > 0) {
            trace_morton<<<job.frame.tiles, dim3(tile_side, tile_side)>>>(
                job.frame, job.world, tree_.nodes(), layouts_.data(),
                cells_a_light_ > 0 ? cells_.data() : nullptr);
        }
    }

private:
    void build(const World& world) {
        tree_.build(world.balls);
        if (cells_a_light_ > 0) {
            cast_beams<<<dim3(cells_a_light_ / beam_threads, light_count), beam_threads>>>(
                tree_.nodes(), cells_a_light_, layouts_.data(), cells_.data());
        }
    }

    MortonTree tree_;
    int cells_a_light_;
    DeviceBuffer<CellLayout> layouts_{light_count};
    DeviceBuffer<ShadowCell> cells_;
};

const AddRung<Job> rung({.order = 4,
                         .name = "morton",
                         .idea = "the GPU builds the tree and the grids, from sorted Morton codes",
                         .prepare = with_setup<Morton>});

}  // namespace
}  // namespace raytrace::lit
