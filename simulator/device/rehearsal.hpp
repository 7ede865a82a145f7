#pragma once

// Compiled kernels can reach the host's memory, which on a card they cannot. The interpreter cannot
// either, so these say when a launch should go to it.

#include "engine/machine.hpp"

namespace warpsim {

// Whether an argument that the kernel uses points to no memory of the device's.
bool has_host_argument(engine::Memory& memory, const ir::Function& kernel, const Launch& launch);

// Whether the kernel loads pointers from memory, where no look at its arguments finds them.
bool follows_pointers(const ir::Module& module, const ir::Function& kernel);

// Interprets the beginning of the first block, and undoes it. True if that met a pointer that is
// not the device's.
bool rehearsal_strays(engine::Program& program, engine::Task task);

}  // namespace warpsim
