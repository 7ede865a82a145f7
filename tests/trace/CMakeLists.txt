get_property(problem GLOBAL PROPERTY WARPSIM_TRACE_PROBLEM)
warpbook_add_test(trace SOURCES card_test.cpp host_test.cpp libraries_test.cpp trace_test.cpp
                  LIBRARIES warpbook_json DEFINITIONS TRACE_PROBLEM="${problem}" DEPENDS warpsim_trace)

if(NOT problem)
    add_executable(trace-mixed)
    target_include_directories(trace-mixed PRIVATE "${PROJECT_SOURCE_DIR}")
    warpsim_target_sources(trace-mixed mixed_plain.cu TRACE mixed_traced.cu)
    add_dependencies(test-trace trace-mixed)
endif()

# Those two files are real CUDA too.
if(WARPBOOK_BACKEND STREQUAL "cuda")
    add_executable(trace-mixed-nvcc mixed_plain.cu mixed_traced.cu)
    target_include_directories(trace-mixed-nvcc PRIVATE "${PROJECT_SOURCE_DIR}")
endif()
