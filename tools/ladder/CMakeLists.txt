# What makes a program of a chapter's list of problems: run_chapter(), and the options it answers.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(warpbook_program STATIC)
warpbook_target_sources(warpbook_program ${sources})
target_link_libraries(warpbook_program PUBLIC warpbook_ladder warpbook_results PRIVATE CLI11::CLI11)
# Parsing a command line takes no time at any level, but optimising CLI11 would slow the first build.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
warpbook_embed_files(warpbook_program recorded "${PROJECT_SOURCE_DIR}/docs/results/h100.json")
set_source_files_properties(recording.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
set_property(SOURCE explain.cpp PROPERTY COMPILE_DEFINITIONS
             WARPBOOK_BIN_TO_TRACED="${WARPBOOK_BIN_TO_TRACED}"
             WARPBOOK_BIN_TO_SOURCES="${WARPBOOK_BIN_TO_SOURCES}")
if(WARPBOOK_BACKEND STREQUAL "sim" AND TARGET warpsim::trace)
    file(REAL_PATH "${PROJECT_SOURCE_DIR}" real_source_folder)
    add_library(warpbook_traced OBJECT traced/installed_sources.cpp)
    target_link_libraries(warpbook_traced PRIVATE warpsim::runtime)
    target_compile_definitions(warpbook_traced PRIVATE WARPBOOK_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                               WARPBOOK_REAL_SOURCE_FOLDER="${real_source_folder}"
                               WARPBOOK_TRACED_TO_SOURCES="${WARPBOOK_TRACED_TO_SOURCES}")
endif()
