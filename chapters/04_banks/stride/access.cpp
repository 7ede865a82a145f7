#include "chapters/04_banks/stride/access.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace banks::stride {
namespace {

int row_length(const Access& access) {
    return access.side * std::max(access.stride, 1) + access.padding;
}

int element_of(const Access& access, int x, int y) {
    if (access.indexing == Indexing::array) {
        const int i = x * access.stride;
        return i + i / 32 * access.padding;
    }
    return access.indexing == Indexing::tile_row ? y * row_length(access) + x * access.stride
                                                 : x * row_length(access) + y * access.stride;
}

std::string times(const std::string& term, int factor) {
    return factor == 1 ? term : fmt::format("{} * {}", term, factor);
}

std::string element_as_code(const Access& access) {
    if (access.indexing == Indexing::tile_row) {
        return fmt::format("tile[y][{}]", times("x", access.stride));
    }
    if (access.indexing == Indexing::tile_column) {
        return fmt::format("tile[x][{}]", times("y", access.stride));
    }
    const std::string i = times("x", access.stride);
    return access.padding == 0
               ? fmt::format("cells[{}]", i)
               : fmt::format("cells[{} + {}]", i, times(i + " / 32", access.padding));
}

}  // namespace

warpsim::WarpRequest Access::request() const {
    warpsim::WarpRequest request{.width = width, .store = store};
    for (int lane = 0; lane < warpsim::warp_lanes; ++lane) {
        request.address[lane] = element_of(*this, lane % side, lane / side) * width;
    }
    return request;
}

warpsim::BankSchedule Access::schedule() const {
    return warpsim::schedule_banks(request(), banks);
}

std::string Access::declaration() const {
    constexpr const char* types[] = {"char", "short", "float", "float2", "float4"};
    const char* type = types[std::countr_zero(static_cast<unsigned>(width))];
    return indexing == Indexing::array
               ? fmt::format("extern __shared__ {} cells[];", type)
               : fmt::format("__shared__ {} tile[{}][{}];", type, side, row_length(*this));
}

std::string Access::statement() const {
    const std::string element = element_as_code(*this);
    return store ? element + " = value;" : "value = " + element + ";";
}

std::vector<Preset> presets() {
    std::vector<Preset> list{{"stride 1", {}},
                             {"stride 2", {.stride = 2}},
                             {"stride 3", {.stride = 3}},
                             {"stride 32", {.stride = 32}},
                             {"broadcast", {.stride = 0}}};
    for (const int side : {32, 16}) {
        for (const int padding : {0, 1}) {
            const std::string tile = fmt::format("[{}][{}]", side, side + padding);
            Access access{.indexing = Indexing::tile_row, .padding = padding, .side = side};
            list.push_back({tile + " row", access});
            access.indexing = Indexing::tile_column;
            list.push_back({tile + " column", access});
        }
    }
    return list;
}

}  // namespace banks::stride
