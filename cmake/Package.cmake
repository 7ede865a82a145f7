# What cpack makes: a .tar.gz, and a .deb where Debian's tools are.

set(CPACK_PACKAGE_NAME warpbook)
set(CPACK_DEBIAN_PACKAGE_CONFLICTS warpbook-cuda)
if(WARPBOOK_BACKEND STREQUAL "cuda")
    set(CPACK_PACKAGE_NAME warpbook-cuda)
    set(CPACK_DEBIAN_PACKAGE_CONFLICTS warpbook)
endif()
set(CPACK_PACKAGE_CONTACT "The Warpbook authors" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_VENDOR "The Warpbook authors")
set(CPACK_PACKAGE_DESCRIPTION "Demos and lessons on constant, texture and shared memory, with warpsim,
which runs and traces CUDA programs without a GPU.")
set(CPACK_PACKAGE_FILE_NAME "${CPACK_PACKAGE_NAME}-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_GENERATOR TGZ)
find_program(WARPBOOK_SHLIBDEPS dpkg-shlibdeps)
if(WARPBOOK_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Beyond the shared libraries: what warpsim compiles with, and what is loaded at run time.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ (>= 4:11), libboost-context-dev, fonts-dejavu-core")
string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS
       ", clang-19 | clang-18 | clang-17 | clang-16 | clang-15 | clang (>= 1:15)")
get_target_property(has_windows warpbook_display HAS_WINDOWS)
if(has_windows)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libgl1-mesa-dri")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS cmake)

set(CPACK_WARPBOOK_PORTABLE ${WARPBOOK_PORTABLE})
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_LIST_DIR}/PackageCheck.cmake")

# For the target package_source, which would otherwise sweep these in.
set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(build|answers|[.]git)/")
include(CPack)
