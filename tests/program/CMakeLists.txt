# What all the chapters' programs have in common, as a user meets it.
warpbook_add_test(program SOURCES options_test.cpp LIBRARIES warpbook_ladder DEPENDS bench)
