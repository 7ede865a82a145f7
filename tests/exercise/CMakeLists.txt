if(TARGET warpbook-exercise)
    file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
    warpbook_add_test(exercise SOURCES ${sources} lab.cpp LIBRARIES warpbook_exercise PkgConfig::seccomp
                      DEPENDS warpbook-exercise warpbook-show)
else()
    add_test(NAME "exercise:marking" COMMAND "${CMAKE_COMMAND}" -E echo
             "SKIPPED HERE: exercises are marked by the simulator's build, where warpsim can trace")
    set_tests_properties("exercise:marking" PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED HERE")
endif()
