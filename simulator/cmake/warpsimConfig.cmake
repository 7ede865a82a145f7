# What find_package(warpsim) reads. It gives warpsim::runtime, warpsim::rules, the tool
# warpsim::warpsim and warpsim_target_sources(). The one component, `trace`, is warpsim::trace.

if(CMAKE_VERSION VERSION_LESS 3.22 OR NOT CMAKE_CXX_COMPILER_LOADED)
    set(warpsim_FOUND FALSE)
    set(warpsim_NOT_FOUND_MESSAGE "warpsim needs CMake 3.22 or later, and CXX among the project's languages")
    return()
endif()
cmake_policy(VERSION 3.22)

include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(Boost 1.71 CONFIG COMPONENTS context)

include("${CMAKE_CURRENT_LIST_DIR}/warpsimTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/WarpsimToolchain.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/WarpsimTargetSources.cmake")

get_property(_warpsim_problem GLOBAL PROPERTY WARPSIM_TRACE_PROBLEM)
set(warpsim_trace_FOUND FALSE)
if(NOT _warpsim_problem)
    include("${CMAKE_CURRENT_LIST_DIR}/warpsimTraceTargets.cmake")
    set(warpsim_trace_FOUND TRUE)
endif()

foreach(_warpsim_component IN LISTS warpsim_FIND_COMPONENTS)
    if(warpsim_FIND_REQUIRED_${_warpsim_component} AND NOT warpsim_${_warpsim_component}_FOUND)
        set(warpsim_FOUND FALSE)
        if(_warpsim_component STREQUAL "trace")
            set(warpsim_NOT_FOUND_MESSAGE "warpsim cannot trace: ${_warpsim_problem}")
        else()
            set(warpsim_NOT_FOUND_MESSAGE "warpsim has no component ${_warpsim_component}, only trace")
        endif()
    endif()
endforeach()
unset(_warpsim_problem)
