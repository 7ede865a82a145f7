# Where things are installed. Programs know only the ways from one of these folders to another, so an
# installation can be moved.

include(GNUInstallDirs)
set(WARPBOOK_TRACED_FOLDER "${CMAKE_INSTALL_LIBEXECDIR}/warpbook")
set(WARPBOOK_SOURCES_FOLDER "${CMAKE_INSTALL_DATADIR}/warpbook")
set(WARPBOOK_LICENCES_FOLDER "${CMAKE_INSTALL_DATAROOTDIR}/doc/warpbook")

set(traced "${CMAKE_INSTALL_FULL_LIBEXECDIR}/warpbook")
set(sources "${CMAKE_INSTALL_FULL_DATADIR}/warpbook")
file(RELATIVE_PATH WARPBOOK_BIN_TO_TRACED "${CMAKE_INSTALL_FULL_BINDIR}" "${traced}")
file(RELATIVE_PATH WARPBOOK_BIN_TO_SOURCES "${CMAKE_INSTALL_FULL_BINDIR}" "${sources}")
file(RELATIVE_PATH WARPBOOK_TRACED_TO_SOURCES "${traced}" "${sources}")
unset(traced)
unset(sources)

# Installed programs still find libraries outside the loader's path, such as a toolkit's cuBLAS.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
