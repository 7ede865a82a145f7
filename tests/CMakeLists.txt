find_package(Catch2 REQUIRED)
include(Catch)

add_library(warpbook_test_support STATIC support/main.cpp support/process.cpp)
target_include_directories(warpbook_test_support PUBLIC "${PROJECT_SOURCE_DIR}")
set(WARPBOOK_SKIP_STATUS 4)  # the same as Catch2 v3's own
target_compile_definitions(warpbook_test_support PUBLIC WARPBOOK_CATCH_MAJOR=${Catch2_VERSION_MAJOR}
                           WARPBOOK_SKIP_STATUS=${WARPBOOK_SKIP_STATUS})
target_link_libraries(warpbook_test_support PUBLIC Catch2::Catch2 warpbook_shared)

# Catch2's macros are slow to optimise and gain nothing from it.
set(WARPBOOK_TEST_FLAGS "$<$<COMPILE_LANGUAGE:CXX>:-O0>")
target_compile_options(warpbook_test_support PRIVATE ${WARPBOOK_TEST_FLAGS})

if(WARPBOOK_PRECOMPILES)
    warpbook_add_precompiled(warpbook_test_headers support/catch.hpp)
    target_link_libraries(warpbook_test_headers PRIVATE warpbook_test_support)
    target_compile_options(warpbook_test_headers PRIVATE ${WARPBOOK_TEST_FLAGS})
endif()

# Makes the program test-NAME; each of its TEST_CASEs is a CTest test called "NAME:case".
# DEPENDS names programs that the tests run; they find them in the folder WARPBOOK_BIN_DIR.
function(warpbook_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;DEFINITIONS;DEPENDS")
    add_executable(test-${name})
    warpbook_target_sources(test-${name} ${arg_SOURCES})
    warpbook_use_precompiled(test-${name} warpbook_test_headers)
    target_link_libraries(test-${name} PRIVATE ${arg_LIBRARIES} warpbook_test_support)
    target_compile_options(test-${name} PRIVATE ${WARPBOOK_TEST_FLAGS})
    target_compile_definitions(test-${name} PRIVATE ${arg_DEFINITIONS}
                               WARPBOOK_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
                               WARPBOOK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    if(arg_DEPENDS)
        add_dependencies(test-${name} ${arg_DEPENDS})
    endif()
    catch_discover_tests(test-${name} TEST_PREFIX "${name}:"
                         PROPERTIES SKIP_RETURN_CODE ${WARPBOOK_SKIP_STATUS} TIMEOUT 600)
endfunction()

warpbook_add_subdirectories(.)
