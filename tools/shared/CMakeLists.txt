# What the tools have in common, and the tests borrow. Every build has it.
add_library(warpbook_shared STATIC janitor.cpp process.cpp scratch_folder.cpp xml.cpp)
target_link_libraries(warpbook_shared PUBLIC warpbook_base)
# It spends its time waiting for other programs.
target_compile_options(warpbook_shared PRIVATE -O0)

add_library(warpbook_json STATIC json.cpp)
target_link_libraries(warpbook_json PUBLIC warpbook_io nlohmann_json::nlohmann_json)
target_compile_options(warpbook_json PRIVATE -O0)  # the files are small, and the library is not

add_library(warpbook_results STATIC)
warpbook_target_sources(warpbook_results results.cpp results_file.cpp bench_report.cpp targets.cpp)
target_link_libraries(warpbook_results PUBLIC warpbook_json)
warpbook_embed_files(warpbook_results goals "${PROJECT_SOURCE_DIR}/docs/results/targets.csv")
