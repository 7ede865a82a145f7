#pragma once

// Half precision. A plain C++ file gets the types, and the functions that the host may call.

// Other headers test these to learn whether this one has been included.
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

extern "C++" {  // A .c file is compiled inside extern "C".

#include <warpsim/half_arithmetic.hpp>

#ifdef __CUDACC__
#include <warpsim/half_device.hpp>
#endif
}
