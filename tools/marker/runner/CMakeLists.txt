# warpbook_runner builds answers and runs them under limits. See docs/marking-limits.md.

find_package(Boost 1.71 CONFIG REQUIRED COMPONENTS context)

# The main program of every traced answer, compiled once. It is linked by warpsim, not by CMake.
add_library(warpbook_driver STATIC driver/driver.cpp)
target_link_libraries(warpbook_driver PRIVATE warpsim::runtime)
target_compile_definitions(warpbook_driver PRIVATE WARPBOOK_TRACED)
target_compile_options(warpbook_driver PRIVATE -O0)

add_library(warpbook_debugging STATIC driver/debugging.cpp)
target_link_libraries(warpbook_debugging PRIVATE warpsim::runtime)
target_compile_options(warpbook_debugging PRIVATE -O0 -g)
set_target_properties(warpbook_driver warpbook_debugging PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF
                      INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}")

pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET GLOBAL libseccomp)
add_executable(warpbook-confine confine/main.cpp)
target_link_libraries(warpbook-confine PRIVATE PkgConfig::seccomp)

# Half of an answer's compilation would go on warpsim's headers, so they are compiled beforehand.
set(precompiled "${CMAKE_CURRENT_BINARY_DIR}/precompiled")
file(CONFIGURE OUTPUT "${precompiled}/empty.hpp" CONTENT "")
add_custom_command(
    OUTPUT "${precompiled}/headers.pch"
    COMMAND "${CMAKE_COMMAND}" -E env "WARPSIM_CLANG=${WARPSIM_CLANG}" "$<TARGET_FILE:warpsim>"
            instrument "${precompiled}/empty.hpp" -fmad=false -o "${precompiled}/headers.pch"
            --depfile "${precompiled}/headers.d"
    DEPENDS warpsim
    DEPFILE "${precompiled}/headers.d"
    COMMENT "Precompiling the answers' headers"
    VERBATIM)
add_custom_target(warpbook_answer_headers DEPENDS "${precompiled}/headers.pch")

set(compiler_folders ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
list(JOIN compiler_folders ")path\", R\"path(" compiler_folders)

configure_file(runner_paths.hpp.in runner_paths.hpp.in @ONLY)
file(GENERATE OUTPUT "$<CONFIG>/runner_paths.hpp"
     INPUT "${CMAKE_CURRENT_BINARY_DIR}/runner_paths.hpp.in")

add_library(warpbook_runner STATIC build.cpp debugger.cpp limits.cpp program.cpp sandbox.cpp trace.cpp
            usage.cpp)
target_include_directories(warpbook_runner PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/$<CONFIG>")
target_link_libraries(warpbook_runner PUBLIC warpbook_json warpbook_shared)
# It spends its time waiting for other programs.
target_compile_options(warpbook_runner PRIVATE -O0)
add_dependencies(warpbook_runner warpbook-confine warpbook_driver warpbook_debugging
                 warpbook_answer_headers warpsim_trace)

# For a card, nvcc compiles the driver's text along with the answer.
set(driver "${CMAKE_CURRENT_SOURCE_DIR}/driver")
warpbook_embed_files(warpbook_runner driver_text
                     "${driver}/driver.cpp" "${driver}/entry.hpp" "${driver}/protocol.hpp")
warpsim_compile_by_folder(warpbook_runner)
