# Only the simulator's build has the traced programs, and only where warpsim can trace.
set(traced "")
foreach(chapter IN ITEMS raytrace heat histogram banks stencil)
    if(TARGET warpbook-${chapter}-trace)
        list(APPEND traced warpbook-${chapter}-trace)
    endif()
endforeach()
warpbook_add_test(explain SOURCES agreement_test.cpp explain_test.cpp
                  LIBRARIES warpbook_ladder warpbook_json
                  DEFINITIONS WARPBOOK_TRACES=$<TARGET_EXISTS:warpbook-heat-trace>
                  WARPBOOK_CLANG="${WARPSIM_CLANG}" DEPENDS ${traced})
