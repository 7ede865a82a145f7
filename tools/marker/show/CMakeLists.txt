# The program behind `./course exercise show`. It stands apart so that the marker needs no display.
add_executable(warpbook-show main.cpp sheet.cpp)
target_link_libraries(warpbook-show PRIVATE warpbook_exercise warpbook_display)
target_compile_options(warpbook-show PRIVATE -O1)
