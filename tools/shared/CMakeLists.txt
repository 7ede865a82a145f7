# What the tools have in common, and the tests borrow. Every build has it.
add_library(warpbook_shared STATIC)
warpbook_target_sources(warpbook_shared xml.cpp)
target_link_libraries(warpbook_shared PUBLIC warpbook_base)

add_library(warpbook_targets STATIC)
warpbook_target_sources(warpbook_targets targets.cpp)
target_link_libraries(warpbook_targets PUBLIC warpbook_results)
warpbook_embed_files(warpbook_targets goals "${PROJECT_SOURCE_DIR}/docs/results/targets.csv")
