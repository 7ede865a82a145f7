// This file must not see <warpsim/primitives.hpp>, which declares three of these variables const.
#include "builtins.hpp"

extern "C" {
__thread uint3 threadIdx, blockIdx, blockDim, gridDim;
}

namespace warpsim {

__thread bool block_is_scheduled;

void set_launch_shape(uint3 grid, uint3 block) {
    gridDim = grid;
    blockDim = block;
}

void set_block_index(uint3 index) {
    blockIdx = index;
}

}  // namespace warpsim
