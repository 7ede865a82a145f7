# What the tools have in common, and the tests borrow. Every build has it.
add_library(warpbook_shared STATIC janitor.cpp process.cpp scratch_folder.cpp xml.cpp)
target_link_libraries(warpbook_shared PUBLIC warpbook_base)
# It spends its time waiting for other programs.
target_compile_options(warpbook_shared PRIVATE -O0)

add_library(warpbook_targets STATIC)
warpbook_target_sources(warpbook_targets targets.cpp)
target_link_libraries(warpbook_targets PUBLIC warpbook_results)
warpbook_embed_files(warpbook_targets goals "${PROJECT_SOURCE_DIR}/docs/results/targets.csv")
