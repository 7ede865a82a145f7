cmake_minimum_required(VERSION 3.22)
project(warpsim VERSION 0.1.0 LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

include(GNUInstallDirs)
find_package(Threads REQUIRED)
find_package(Boost 1.71 CONFIG REQUIRED COMPONENTS context)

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

add_subdirectory(report)
add_subdirectory(trace)
get_property(trace_problem GLOBAL PROPERTY WARPSIM_TRACE_PROBLEM)
get_property(trace_flags GLOBAL PROPERTY WARPSIM_TRACE_FLAGS)
get_property(trace_link_flags GLOBAL PROPERTY WARPSIM_TRACE_LINK_FLAGS)
list(JOIN trace_flags "\", \"" quoted_trace_flags)
list(JOIN trace_link_flags "\", \"" quoted_trace_link_flags)
if(NOT trace_problem)
    set(trace_library "$<TARGET_FILE:warpsim_trace>")
endif()

configure_file(tool/toolchain.hpp.in toolchain.hpp.in @ONLY)
file(GENERATE OUTPUT "$<CONFIG>/toolchain.hpp" INPUT "${CMAKE_CURRENT_BINARY_DIR}/toolchain.hpp.in")

file(GLOB sources CONFIGURE_DEPENDS tool/*.cpp)
add_executable(warpsim ${sources} trace/settings.cpp)
add_executable(warpsim::warpsim ALIAS warpsim)
target_include_directories(warpsim PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/$<CONFIG>")
target_compile_features(warpsim PRIVATE cxx_std_20)
# Every first build waits for this program, and it has little to do.
target_compile_options(warpsim PRIVATE -O0)
set_target_properties(warpsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")
add_dependencies(warpsim warpsim_runtime)

include(cmake/WarpsimTargetSources.cmake)
include(cmake/Install.cmake)

# Not built by default: cmake --build BUILD --target warpsim-overhead
add_executable(warpsim-overhead EXCLUDE_FROM_ALL)
warpsim_target_sources(warpsim-overhead bench/overhead.cu)
set_target_properties(warpsim-overhead PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")
