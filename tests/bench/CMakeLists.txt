warpbook_add_test(bench SOURCES bench_test.cpp LIBRARIES warpbook_program DEPENDS bench)
