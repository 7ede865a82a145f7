// What the driver is linked with for gdb. It takes the place of the tracer, and of the simulator's
// runtime/builtins.cpp: gdb can print threadIdx only if that was compiled with -g.

#include <warpsim/host_watch.hpp>

#include "simulator/runtime/builtins.hpp"

extern "C" {
__thread uint3 threadIdx, blockIdx, blockDim, gridDim;
__thread const void* __warpsim_site;
}

// find_fault.py sets the block, and stops in these two. gdb could test every block by itself, but
// would take minutes over a large grid.
namespace warpbook_driver {

uint3 followed_block;
void enter_followed_block() {}
void leave_followed_block() {}

}  // namespace warpbook_driver

namespace warpsim {

__thread bool block_is_scheduled;

void watch_host(void (* /*report*/)(const char* sentence)) {}

void set_launch_shape(uint3 grid, uint3 block) {
    gridDim = grid;
    blockDim = block;
}

void set_block_index(uint3 index) {
    using namespace warpbook_driver;
    const auto is_followed = [](uint3 block) {
        return block.x == followed_block.x && block.y == followed_block.y &&
               block.z == followed_block.z;
    };
    if (is_followed(blockIdx)) leave_followed_block();
    blockIdx = index;
    if (is_followed(blockIdx)) enter_followed_block();
}

}  // namespace warpsim
