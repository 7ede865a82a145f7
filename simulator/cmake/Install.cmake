# The install component `warpsim`: the tool, what it compiles with, and the files for find_package.

include(CMakePackageConfigHelpers)
set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/warpsim")

# Installs warpsim_NAME, to be imported as warpsim::NAME. Further arguments go to install().
function(_warpsim_install_library name export)
    set_target_properties(warpsim_${name} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS warpsim_${name} EXPORT ${export}
            ARCHIVE DESTINATION "${private_folder}" COMPONENT warpsim ${ARGN})
endfunction()

install(TARGETS warpsim EXPORT warpsimTargets COMPONENT warpsim)
install(PROGRAMS tool/warpsim-nvcc.sh TYPE BIN RENAME warpsim-nvcc COMPONENT warpsim)
install(TARGETS warpsim_translate EXPORT warpsimTargets DESTINATION "${private_folder}"
        COMPONENT warpsim)
_warpsim_install_library(engine warpsimTargets)
_warpsim_install_library(runtime warpsimTargets INCLUDES DESTINATION "${private_folder}/include")
_warpsim_install_library(rules warpsimTargets INCLUDES DESTINATION "${private_folder}/rules")
install(DIRECTORY include rules DESTINATION "${private_folder}" COMPONENT warpsim)
install(EXPORT warpsimTargets NAMESPACE warpsim:: DESTINATION "${config_folder}" COMPONENT warpsim)

# These are apart, because warpsim::trace exists only where there is a clang.
_warpsim_install_library(trace warpsimTraceTargets)
_warpsim_install_library(report warpsimTraceTargets)
install(EXPORT warpsimTraceTargets NAMESPACE warpsim:: DESTINATION "${config_folder}"
        COMPONENT warpsim)

# Before 1.0, a new minor version may break what the last one promised.
write_basic_package_version_file(warpsimConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/warpsimConfig.cmake cmake/WarpsimTargetSources.cmake cmake/WarpsimToolchain.cmake
              "${CMAKE_CURRENT_BINARY_DIR}/warpsimConfigVersion.cmake"
        DESTINATION "${config_folder}" COMPONENT warpsim)
install(FILES ../LICENSE DESTINATION "${private_folder}" COMPONENT warpsim OPTIONAL)
