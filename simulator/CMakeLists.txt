cmake_minimum_required(VERSION 3.22)
project(warpsim VERSION 0.1.0 LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

include(GNUInstallDirs)
find_package(Threads REQUIRED)
find_package(Boost 1.71 CONFIG REQUIRED COMPONENTS context)

include(cmake/CompileByFolder.cmake)
include(cmake/WarpsimToolchain.cmake)

# The hardware's memory rules, apart from the stand-in headers, so that GPU builds can use them too.
add_library(warpsim_rules INTERFACE)
add_library(warpsim::rules ALIAS warpsim_rules)
target_include_directories(warpsim_rules INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/rules>")
target_compile_features(warpsim_rules INTERFACE cxx_std_20)

file(GLOB sources CONFIGURE_DEPENDS runtime/*.cpp)
add_library(warpsim_runtime STATIC ${sources})
add_library(warpsim::runtime ALIAS warpsim_runtime)
target_include_directories(warpsim_runtime PRIVATE include)
target_include_directories(warpsim_runtime SYSTEM INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_compile_definitions(warpsim_runtime PUBLIC __WARPSIM__)
target_compile_features(warpsim_runtime PUBLIC cxx_std_20)
# Nobody debugs a kernel by stepping through the scheduler, so it is fast in every build type.
target_compile_options(warpsim_runtime PRIVATE -O2)
target_link_libraries(warpsim_runtime PUBLIC Boost::context Threads::Threads)
# See the note in runtime/builtins.cpp.
set_target_properties(warpsim_runtime PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF UNITY_BUILD OFF)

# Installed, the stand-in headers stay off the default include path, where they would hide CUDA's.
set(private_folder "${CMAKE_INSTALL_LIBDIR}/warpsim")
file(RELATIVE_PATH bin_to_private "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/warpsim")
get_target_property(boost_headers Boost::headers INTERFACE_INCLUDE_DIRECTORIES)
get_property(kernel_flags GLOBAL PROPERTY WARPSIM_KERNEL_FLAGS)
list(JOIN kernel_flags "\", \"" quoted_kernel_flags)

# warpsim_add_part(NAME LEVEL FOLDERS...) makes a library of the folders' sources.
function(warpsim_add_part name level)
    list(TRANSFORM ARGN APPEND /*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    add_library(warpsim_${name} STATIC ${sources})
    target_include_directories(warpsim_${name} PRIVATE . rules)
    target_compile_options(warpsim_${name} PRIVATE ${level})
    target_link_libraries(warpsim_${name} PUBLIC warpsim_runtime)
    set_target_properties(warpsim_${name} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
    warpsim_compile_by_folder(warpsim_${name})
endfunction()

add_subdirectory(report)
warpsim_add_part(engine -O3 ir engine device)
warpsim_add_part(trace -O3 trace)
target_link_libraries(warpsim_trace PUBLIC warpsim_engine PRIVATE warpsim_report)
get_property(trace_problem GLOBAL PROPERTY WARPSIM_TRACE_PROBLEM)
if(trace_problem)
    message(STATUS "warpsim cannot trace: ${trace_problem}")
else()
    add_library(warpsim::trace ALIAS warpsim_trace)
endif()
# Interpreted arithmetic is fused only where the IR says so.
target_compile_options(warpsim_engine PRIVATE -ffp-contract=off -fno-math-errno)

if(WARPSIM_CLANG)
    set(clang "${WARPSIM_CLANG}")
endif()
configure_file(tool/toolchain.hpp.in toolchain.hpp.in @ONLY)
file(GENERATE OUTPUT "$<CONFIG>/toolchain.hpp" INPUT "${CMAKE_CURRENT_BINARY_DIR}/toolchain.hpp.in")

# Every first build waits for the translator, and it has little to do.
file(GLOB sources CONFIGURE_DEPENDS translator/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(warpsim_translator OBJECT ${sources})
add_executable(warpsim_translate translator/main.cpp)
add_executable(warpsim::translate ALIAS warpsim_translate)
target_link_libraries(warpsim_translate PRIVATE warpsim_translator)
set_target_properties(warpsim_translate PROPERTIES OUTPUT_NAME warpsim-translate EXPORT_NAME translate)

file(GLOB sources CONFIGURE_DEPENDS tool/*.cpp)
warpsim_add_part(rewrite -O1 rewrite)
add_executable(warpsim ${sources} trace/settings.cpp)
add_executable(warpsim::warpsim ALIAS warpsim)
target_include_directories(warpsim PRIVATE . "${CMAKE_CURRENT_BINARY_DIR}/$<CONFIG>")
target_link_libraries(warpsim PRIVATE warpsim_translator warpsim_rewrite warpsim_engine)
set_target_properties(warpsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")
file(GENERATE OUTPUT "$<TARGET_FILE_DIR:warpsim>/warpsim-nvcc" INPUT "${PROJECT_SOURCE_DIR}/tool/warpsim-nvcc.sh"
     USE_SOURCE_PERMISSIONS)
foreach(target warpsim_translator warpsim_translate warpsim)
    target_compile_features(${target} PRIVATE cxx_std_20)
    target_compile_options(${target} PRIVATE -O0)
endforeach()
warpsim_compile_by_folder(warpsim_translator)
warpsim_compile_by_folder(warpsim)

# Reading the stand-in headers is a third of the work of compiling a small file, so it is done once.
if(NOT trace_problem)
    foreach(job run trace)
        set(output "${CMAKE_CURRENT_BINARY_DIR}/${job}.pch")
        add_custom_command(
            OUTPUT "${output}"
            COMMAND "${CMAKE_COMMAND}" -E env "WARPSIM_CLANG=${WARPSIM_CLANG}" "$<TARGET_FILE:warpsim>"
                    instrument "${PROJECT_SOURCE_DIR}/include/warpsim/precompiled.hpp"
                    -o "${output}" --depfile "${output}.d"
                    "$<$<STREQUAL:${job},run>:--for-run>"
            DEPENDS warpsim
            DEPFILE "${output}.d"
            COMMENT "Precompiling the headers for warpsim ${job}"
            COMMAND_EXPAND_LISTS VERBATIM)
        list(APPEND precompiled "${output}")
    endforeach()
    add_custom_target(warpsim_headers DEPENDS ${precompiled})
    add_dependencies(warpsim_trace warpsim_headers)
endif()
# So this one target is all that `warpsim trace` needs.
add_dependencies(warpsim_trace warpsim warpsim_report)

include(cmake/WarpsimTargetSources.cmake)
include(cmake/Install.cmake)

# Not built by default: cmake --build BUILD --target warpsim-overhead
add_executable(warpsim-overhead EXCLUDE_FROM_ALL bench/tracing.cpp)
target_compile_definitions(warpsim-overhead PRIVATE WARPSIM_TOOL="$<TARGET_FILE:warpsim>"
                           WARPSIM_PRODUCT="${PROJECT_SOURCE_DIR}/bench/product.cu"
                           WARPSIM_BENCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(warpsim-overhead warpsim_trace)
warpsim_target_sources(warpsim-overhead bench/overhead.cu)
set_target_properties(warpsim-overhead PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")
