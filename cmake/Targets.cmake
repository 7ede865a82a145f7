# The few functions that every folder's CMakeLists.txt is written with.

# Adds each folder under `parent` that has a CMakeLists.txt, so a new one needs no list edited.
function(warpbook_add_subdirectories parent)
    file(GLOB lists CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${parent}/*/CMakeLists.txt")
    foreach(list_file IN LISTS lists)
        cmake_path(GET list_file PARENT_PATH folder)
        add_subdirectory("${folder}")
    endforeach()
endfunction()

# Parsing the standard library is half the time of most files, so g++ does it once. A compiler cache
# does better still, and the two do not mix.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(WARPBOOK_PRECOMPILES ON)
endif()

# Makes a library that holds nothing but those headers, and the further ones named, precompiled.
function(warpbook_add_precompiled name)
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/empty.cpp" CONTENT "")
    add_library(${name} OBJECT "${PROJECT_BINARY_DIR}/empty.cpp")
    target_precompile_headers(${name} PRIVATE <algorithm> <array> <cmath> <cstring> <functional>
                              <memory> <optional> <string> <vector> ${ARGN})
endfunction()

function(warpbook_use_precompiled target name)
    if(WARPBOOK_PRECOMPILES)
        set_property(TARGET ${target} PROPERTY PRECOMPILE_HEADERS_REUSE_FROM ${name})
    endif()
endfunction()

# Adds sources to a target. The .cu files among them go through nvcc or warpsim.
function(warpbook_target_sources target)
    set(sources ${ARGN})
    set(kernels ${ARGN})
    list(FILTER kernels INCLUDE REGEX "\\.cu$")
    target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
    if(WARPBOOK_BACKEND STREQUAL "sim" AND kernels)
        list(FILTER sources EXCLUDE REGEX "\\.cu$")
        warpsim_target_sources(${target} ${kernels})
    endif()
    target_sources(${target} PRIVATE ${sources})
    warpbook_use_precompiled(${target} warpbook_headers)
endfunction()

# Makes the program warpbook-NAME from this folder's main.cpp, and the library NAME from every other
# source beneath it but the exercises and the standalone NAME.cu. That is an OBJECT library because
# nothing refers to a rung: it registers itself, and the linker would drop it from a STATIC one. Files
# that call a library of one back end go in a folder named cuda_only or sim_only.
function(warpbook_add_chapter name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp *.cu)
    list(FILTER sources EXCLUDE REGEX "^main\\.cpp$|^${name}\\.cu$|^exercises/")
    list(TRANSFORM sources PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
    if(WARPBOOK_BACKEND STREQUAL "cuda")
        list(FILTER sources EXCLUDE REGEX "/sim_only/[^/]*$")
    else()
        list(FILTER sources EXCLUDE REGEX "/cuda_only/[^/]*$")
    endif()
    add_library(${name} OBJECT)
    warpbook_target_sources(${name} ${sources})
    target_link_libraries(${name} PUBLIC warpbook_program)

    add_library(${name}_main OBJECT)
    warpbook_target_sources(${name}_main main.cpp)
    target_link_libraries(${name}_main PUBLIC ${name})
    add_executable(warpbook-${name})
    target_link_libraries(warpbook-${name} PRIVATE ${name}_main ${name})
    set_property(GLOBAL APPEND PROPERTY WARPBOOK_CHAPTERS ${name})

    list(FILTER sources INCLUDE REGEX "/kernels/[^/]*\\.cu$")
    if(WARPBOOK_BACKEND STREQUAL "sim" AND TARGET warpsim::trace)
        warpbook_add_traced_program(${name} ${sources})
    endif()
endfunction()

# Makes warpbook-NAME-trace, for --explain: the chapter's own objects, but with the given kernels
# built for warpsim's tracer.
function(warpbook_add_traced_program name)
    set(traced warpbook-${name}-trace)
    add_executable(${traced})
    warpsim_target_sources(${traced} TRACE ${ARGN}
                           PRECOMPILE "${PROJECT_SOURCE_DIR}/common/ladder/rung.hpp")
    list(TRANSFORM ARGN REPLACE ".*/" "" OUTPUT_VARIABLE files)
    list(JOIN files "|" files)
    target_sources(${traced} PRIVATE "$<TARGET_OBJECTS:${name}_main>"
                   "$<FILTER:$<TARGET_OBJECTS:${name}>,EXCLUDE,/(${files})[.]cpp[.]o$>")
    target_link_libraries(${traced} PRIVATE "$<TARGET_PROPERTY:${name},INTERFACE_LINK_LIBRARIES>"
                          warpbook_traced)
    add_dependencies(${traced} warpbook-${name})
endfunction()
