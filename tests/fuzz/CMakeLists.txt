option(WARPBOOK_FUZZ "Build fuzz-input, the libFuzzer target for the file readers (needs clang)" OFF)

if(NOT WARPBOOK_FUZZ)
    # Compiled but not linked, so that it keeps up with the readers and clang-tidy sees it.
    add_library(fuzz-input OBJECT input_fuzzer.cpp)
    target_link_libraries(fuzz-input PRIVATE warpbook_io)
    return()
endif()

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    message(FATAL_ERROR "WARPBOOK_FUZZ needs clang: configure a new folder with CXX=clang++-19")
endif()

# The readers are compiled again here, so that the sanitizers reach nothing else in the build.
file(GLOB readers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/common/io/*.cpp"
     "${PROJECT_SOURCE_DIR}/chapters/01_raytrace/scene/*.cpp")
list(FILTER readers EXCLUDE REGEX "/(npy|output_file|png_writer|progress|sample_picture)\\.cpp$")
add_executable(fuzz-input input_fuzzer.cpp ${readers}
               "${PROJECT_SOURCE_DIR}/chapters/01_raytrace/scene/scene_file.cpp")
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_options(fuzz-input PRIVATE ${sanitizers} -O1 -gline-tables-only)
target_link_options(fuzz-input PRIVATE ${sanitizers})
target_link_libraries(fuzz-input PRIVATE warpbook_io)
