warpbook_add_test(ladder SOURCES ladder_test.cpp parts_test.cpp flawed_ladder.cu LIBRARIES warpbook_program)
