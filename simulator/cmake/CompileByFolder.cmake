# warpsim_compile_by_folder(TARGET)
#
# Compiles each folder's sources as one file, which reads the standard library only once and so takes
# a third of the time. The files of such a folder must not repeat a private name. Call it once the
# target has its options. Sources that are added later are compiled singly.
function(warpsim_compile_by_folder target)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

    # Never built. It puts each file into compile_commands.json, for editors and clang-tidy.
    add_library(${target}_files OBJECT EXCLUDE_FROM_ALL ${sources})
    foreach(property COMPILE_DEFINITIONS COMPILE_FEATURES COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_LIBRARIES)
        get_property(value TARGET ${target} PROPERTY ${property})
        set_property(TARGET ${target}_files PROPERTY ${property} "${value}")
    endforeach()
endfunction()
