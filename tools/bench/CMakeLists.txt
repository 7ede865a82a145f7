# warpbook-bench runs the chapters' programs that lie beside it. The target `bench` builds them all.
file(GLOB chapters RELATIVE "${PROJECT_SOURCE_DIR}/chapters" CONFIGURE_DEPENDS
     "${PROJECT_SOURCE_DIR}/chapters/*/CMakeLists.txt")
list(TRANSFORM chapters REPLACE "^[0-9]+_(.*)/CMakeLists.txt$" "\\1")
list(JOIN chapters "," names)

add_executable(warpbook-bench)
warpbook_target_sources(warpbook-bench main.cpp child.cpp)
target_compile_definitions(warpbook-bench PRIVATE WARPBOOK_CHAPTERS="${names}")
target_link_libraries(warpbook-bench PRIVATE warpbook_program warpbook_shared)

list(TRANSFORM chapters PREPEND warpbook-)
add_custom_target(bench)
add_dependencies(bench warpbook-bench ${chapters})
