add_library(warpbook_targets STATIC)
warpbook_target_sources(warpbook_targets targets.cpp)
target_link_libraries(warpbook_targets PUBLIC warpbook_results)
warpbook_embed_files(warpbook_targets goals "${PROJECT_SOURCE_DIR}/docs/results/targets.csv")
