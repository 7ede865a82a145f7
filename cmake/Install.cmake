# The install component `course`; simulator/ installs the component `warpsim`. The target `programs`
# builds what the two need, and no more.

get_property(chapters GLOBAL PROPERTY WARPBOOK_CHAPTERS)
list(TRANSFORM chapters PREPEND warpbook- OUTPUT_VARIABLE programs)
list(TRANSFORM programs APPEND -trace OUTPUT_VARIABLE traced_programs)
get_property(trace_problem GLOBAL PROPERTY WARPSIM_TRACE_PROBLEM)

add_custom_target(programs)
add_dependencies(programs ${programs} warpbook-bench warpsim warpsim_trace warpsim_translate)
install(TARGETS ${programs} warpbook-bench COMPONENT course)

if(WARPBOOK_EXPLAIN AND trace_problem)
    message(FATAL_ERROR "WARPBOOK_EXPLAIN is on, but warpsim cannot trace: ${trace_problem}")
elseif(WARPBOOK_BACKEND STREQUAL "sim" AND NOT trace_problem)
    add_custom_target(traced-programs)
    add_dependencies(traced-programs warpsim ${traced_programs})  # an autograder has no chapters
    set(traced_folder "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
elseif(WARPBOOK_EXPLAIN)
    # Traced programs are the simulator's from top to bottom, so they take a build of their own.
    set(settings "")
    foreach(name IN ITEMS CMAKE_BUILD_TYPE CMAKE_CXX_COMPILER CMAKE_CXX_COMPILER_LAUNCHER CMAKE_PREFIX_PATH
                          CMAKE_INSTALL_PREFIX CMAKE_INSTALL_LIBEXECDIR CMAKE_INSTALL_DATADIR
                          WARPBOOK_PORTABLE WARPBOOK_WERROR WARPBOOK_WINDOWS WARPSIM_CLANG)
        string(REPLACE ";" "|" value "${${name}}")
        list(APPEND settings "-D${name}=${value}")
    endforeach()
    include(ExternalProject)
    ExternalProject_Add(traced-programs
        SOURCE_DIR "${PROJECT_SOURCE_DIR}" BINARY_DIR "${PROJECT_BINARY_DIR}/explain"
        LIST_SEPARATOR |
        CMAKE_ARGS ${settings} -DWARPBOOK_BACKEND=sim -DWARPBOOK_TESTS=OFF
        BUILD_COMMAND "${CMAKE_COMMAND}" --build . --target traced-programs
        BUILD_ALWAYS ON INSTALL_COMMAND ""
        DEPENDS ${programs})  # one build at a time, since each takes every core
    set(traced_folder "${PROJECT_BINARY_DIR}/explain/bin")
endif()

if(TARGET traced-programs)
    add_dependencies(programs traced-programs)
    # As files, not as targets, because a build for the GPU has them in a nested build.
    list(TRANSFORM traced_programs PREPEND "${traced_folder}/")
    install(PROGRAMS ${traced_programs} DESTINATION "${WARPBOOK_TRACED_FOLDER}" COMPONENT course)
else()
    install(CODE [[message(STATUS "Leaving out --explain; -DWARPBOOK_EXPLAIN=ON adds it")]]
            COMPONENT course)
endif()

# --explain quotes the kernels and their headers. The lessons and the manual keep their places among
# them, so that their links work.
install(DIRECTORY chapters common docs shaders tools DESTINATION "${WARPBOOK_SOURCES_FOLDER}"
        COMPONENT course PATTERN CMakeLists.txt EXCLUDE PATTERN exercises EXCLUDE PATTERN exercise EXCLUDE
        PATTERN marker EXCLUDE)
install(DIRECTORY slides/diagrams slides/pictures DESTINATION "${WARPBOOK_SOURCES_FOLDER}/slides"
        COMPONENT course)
install(DIRECTORY simulator/rules DESTINATION "${WARPBOOK_SOURCES_FOLDER}/simulator"
        COMPONENT course)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION "${WARPBOOK_SOURCES_FOLDER}" COMPONENT course)

# These libraries end up inside the programs, so their notices go along, where Debian supplies them.
install(FILES LICENSE DESTINATION "${WARPBOOK_LICENCES_FOLDER}" RENAME copyright COMPONENT course)
foreach(library IN ITEMS libcli11-dev libfmt-dev libimgui-dev libstb-dev nlohmann-json3-dev)
    if(EXISTS /usr/share/doc/${library}/copyright)
        file(REAL_PATH /usr/share/doc/${library}/copyright notice)
        install(FILES "${notice}" DESTINATION "${WARPBOOK_LICENCES_FOLDER}" RENAME copyright.${library}
                COMPONENT course)
    endif()
endforeach()
