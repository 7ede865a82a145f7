# Plain CUDA that must pass on both back ends: run on a card, it holds the simulator to the hardware.
warpbook_add_test(cuda-behaviour SOURCES groups.cu kernels.cu runtime.cu)

# The tool itself, and what only a simulator can promise.
get_property(problem GLOBAL PROPERTY WARPSIM_TRACE_PROBLEM)
warpbook_add_test(warpsim SOURCES foreign.cpp make.cpp tool.cpp DEPENDS warpsim_trace
                  DEFINITIONS HAS_CLANG=$<NOT:$<BOOL:${problem}>>)
