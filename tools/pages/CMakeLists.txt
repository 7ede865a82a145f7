# The program behind ./course results. It ends in a moment, so it is not worth optimising.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(warpbook-pages ${sources})
target_link_libraries(warpbook-pages PRIVATE warpbook_draw warpbook_shared warpbook_results)
target_compile_options(warpbook-pages PRIVATE -O0)
set_property(SOURCE main.cpp PROPERTY COMPILE_DEFINITIONS WARPBOOK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
warpsim_compile_by_folder(warpbook-pages)

# Whatever a lesson or a slide may tell its reader to run, for ./course results --run.
get_property(examples GLOBAL PROPERTY WARPBOOK_EXAMPLES)
add_custom_target(page-commands)
add_dependencies(page-commands warpbook-pages programs ${examples})
if(TARGET warpbook-exercise)
    add_dependencies(page-commands warpbook-exercise)
endif()
