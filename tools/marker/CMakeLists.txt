# The program behind ./course exercise. It marks with warpsim's tracer, so it exists where that does.
if(NOT TARGET warpsim::trace)
    return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET GLOBAL libzip)

add_subdirectory(runner)
add_subdirectory(show)

# What an exercise's own problem.cpp may call. That file is loaded as a module (problem_module.hpp),
# so a program must hold all of these libraries, and show their functions to it.
add_library(warpbook_problem_host INTERFACE)
target_sources(warpbook_problem_host INTERFACE $<TARGET_OBJECTS:warpbook_base> $<TARGET_OBJECTS:warpbook_io>)
target_link_libraries(warpbook_problem_host INTERFACE warpbook_io ${CMAKE_DL_LIBS})
target_link_options(warpbook_problem_host INTERFACE -rdynamic)

add_executable(warpbook-try-problem try_problem/main.cpp problem.cpp)
target_link_libraries(warpbook-try-problem PRIVATE warpbook_problem_host)
target_compile_options(warpbook-try-problem PRIVATE -O0)

# The chapters' problems register themselves, as rungs do, so this is an OBJECT library too.
file(GLOB sources CONFIGURE_DEPENDS *.cpp student/*.cpp teacher/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
file(GLOB problems CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/chapters/*/exercises/*.cpp")
add_library(warpbook_exercise OBJECT)
warpbook_target_sources(warpbook_exercise ${sources} ../pages/escape.cpp)
target_include_directories(warpbook_exercise PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/runner/$<CONFIG>")
target_link_libraries(warpbook_exercise PUBLIC warpbook_runner warpbook_io PkgConfig::zip
                      INTERFACE warpbook_problem_host)
# Its time goes on the compiler and the answers, and a student's first check waits for this build.
target_compile_options(warpbook_exercise PRIVATE -O1)
if(WARPBOOK_PRECOMPILES)  # from g++ 13, headers that were precompiled at -O3 do not serve -O1
    warpbook_add_precompiled(warpbook_exercise_headers <fmt/core.h> <filesystem> <map> <set>)
    target_link_libraries(warpbook_exercise_headers PRIVATE fmt::fmt)
    target_compile_options(warpbook_exercise_headers PRIVATE -O1)
    warpbook_use_precompiled(warpbook_exercise warpbook_exercise_headers)
endif()
warpsim_compile_by_folder(warpbook_exercise)
target_sources(warpbook_exercise PRIVATE ${problems})  # a teacher's may use any names

add_executable(warpbook-exercise main.cpp)
target_link_libraries(warpbook-exercise PRIVATE warpbook_exercise CLI11::CLI11)
add_dependencies(warpbook-exercise warpbook-try-problem)
target_compile_options(warpbook-exercise PRIVATE -O0)
target_compile_definitions(warpbook-exercise PRIVATE WARPBOOK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
