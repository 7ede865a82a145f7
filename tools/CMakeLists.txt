find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(shared)
add_subdirectory(ladder)
add_subdirectory(bench)

# Marks come from the simulator on every machine, and pages need no device.
if(WARPBOOK_BACKEND STREQUAL "sim")
    add_subdirectory(marker)
    add_subdirectory(pages)
endif()
