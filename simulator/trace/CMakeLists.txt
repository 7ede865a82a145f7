# Trace mode: the library that instrumented code calls. Where it cannot work,
# WARPSIM_TRACE_PROBLEM says why, and the rest of warpsim builds as usual.

get_property(problem GLOBAL PROPERTY WARPSIM_TRACE_PROBLEM)
get_property(link_flags GLOBAL PROPERTY WARPSIM_TRACE_LINK_FLAGS)
if(problem)
    message(STATUS "warpsim cannot trace: ${problem}")
    add_custom_target(warpsim_trace DEPENDS warpsim)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(warpsim_trace STATIC ${sources})
add_library(warpsim::trace ALIAS warpsim_trace)
target_include_directories(warpsim_trace PRIVATE .. "${WARPSIM_DW_HEADERS}")
target_compile_options(warpsim_trace PRIVATE -O2)
target_link_libraries(warpsim_trace PUBLIC warpsim_runtime
    PRIVATE warpsim_report warpsim_rules warpsim::libdw)
target_link_options(warpsim_trace INTERFACE ${link_flags})
# In two batches it compiles much sooner, and the hooks inline what they call.
set_target_properties(warpsim_trace PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF UNITY_BUILD ON
                      UNITY_BUILD_MODE GROUP)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP support)
set_source_files_properties(accesses.cpp flow.cpp hooks.cpp launches.cpp ordering.cpp session.cpp
                            waits.cpp warp_log.cpp counter.cpp PROPERTIES UNITY_GROUP hooks)
# So this one target is all that `warpsim trace` needs.
add_dependencies(warpsim_trace warpsim warpsim_report)

# Never built. It puts each file into compile_commands.json, for editors and clang-tidy.
add_library(warpsim_trace_files OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(warpsim_trace_files PRIVATE .. "${WARPSIM_DW_HEADERS}")
target_link_libraries(warpsim_trace_files PRIVATE warpsim_runtime warpsim_rules)
