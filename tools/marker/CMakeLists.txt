# The program behind ./course exercise. It marks with warpsim's tracer, so it exists where that does.
if(NOT TARGET warpsim::trace)
    return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET GLOBAL libzip)

add_subdirectory(runner)

# Problems register themselves, as rungs do, so this is an OBJECT library too.
file(GLOB sources CONFIGURE_DEPENDS *.cpp student/*.cpp teacher/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
file(GLOB problems CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/chapters/*/exercises/*.cpp"
     "${PROJECT_SOURCE_DIR}/chapters/*/exercises/*/*.cpp")
add_library(warpbook_exercise OBJECT)
warpbook_target_sources(warpbook_exercise ${sources})
target_link_libraries(warpbook_exercise PUBLIC warpbook_runner warpbook_io PkgConfig::zip)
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
target_compile_options(warpbook-exercise PRIVATE -O0)
target_compile_definitions(warpbook-exercise PRIVATE WARPBOOK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
