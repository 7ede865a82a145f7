find_package(fmt REQUIRED)
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
include("${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake")

if(WARPBOOK_PRECOMPILES)
    warpbook_add_precompiled(warpbook_headers <fmt/core.h>)
    target_link_libraries(warpbook_headers PRIVATE fmt::fmt)
endif()

# One static library a folder.
function(warpbook_add_library folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.cu)
    add_library(warpbook_${folder} STATIC)
    warpbook_target_sources(warpbook_${folder} ${sources})
    target_link_libraries(warpbook_${folder} PUBLIC ${ARGN})
endfunction()

warpbook_add_library(base fmt::fmt Threads::Threads)
warpbook_add_library(io warpbook_base PNG::PNG JPEG::JPEG)
warpbook_add_library(json warpbook_io nlohmann_json::nlohmann_json)
warpbook_add_library(cuda warpbook_base)
if(WARPBOOK_BACKEND STREQUAL "cuda")
    target_link_libraries(warpbook_cuda PUBLIC CUDA::cudart_static)
    set_property(SOURCE cuda/check.cpp PROPERTY COMPILE_DEFINITIONS
                 "WARPBOOK_ARCHITECTURES=\"$<JOIN:$<TARGET_PROPERTY:CUDA_ARCHITECTURES>, >\"")
else()
    target_link_libraries(warpbook_cuda PUBLIC warpsim::runtime)
endif()
warpbook_add_library(results warpbook_json)
warpbook_add_library(draw warpbook_io)
find_path(STB_INCLUDE_DIR stb_truetype.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(warpbook_draw SYSTEM PRIVATE "${STB_INCLUDE_DIR}")
add_subdirectory(display)
warpbook_add_library(ladder warpbook_display warpbook_results)
warpbook_add_library(program warpbook_ladder CLI11::CLI11)
warpbook_embed_files(warpbook_program recorded "${PROJECT_SOURCE_DIR}/docs/results/h100.json")
set_source_files_properties(program/recording.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
set_property(SOURCE program/explain.cpp PROPERTY COMPILE_DEFINITIONS
             WARPBOOK_BIN_TO_TRACED="${WARPBOOK_BIN_TO_TRACED}"
             WARPBOOK_BIN_TO_SOURCES="${WARPBOOK_BIN_TO_SOURCES}")
if(WARPBOOK_BACKEND STREQUAL "sim" AND TARGET warpsim::trace)
    file(REAL_PATH "${PROJECT_SOURCE_DIR}" real_source_folder)
    add_library(warpbook_traced OBJECT program/traced/installed_sources.cpp)
    target_link_libraries(warpbook_traced PRIVATE warpsim::runtime)
    target_compile_definitions(warpbook_traced PRIVATE WARPBOOK_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                               WARPBOOK_REAL_SOURCE_FOLDER="${real_source_folder}"
                               WARPBOOK_TRACED_TO_SOURCES="${WARPBOOK_TRACED_TO_SOURCES}")
endif()
# Parsing a command line or a little JSON takes no time at any level, but optimising those libraries
# doubles the first build.
set_source_files_properties(program/command_line.cpp json/json.cpp PROPERTIES COMPILE_OPTIONS -O0
                            SKIP_PRECOMPILE_HEADERS ON)
