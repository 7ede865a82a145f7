warpbook_add_test(bench SOURCES bench_test.cpp LIBRARIES warpbook_ladder warpbook_targets DEPENDS bench)
