# warpsim_target_sources(TARGET a.cu b.cu ...)
#
# Translates each file into C++ in the build folder, adds that to the target, and links the target
# with warpsim::runtime. Headers are looked up on the target's include path.
#
# warpsim_target_sources(PROGRAM TRACE a.cu b.cu ...)
#
# Compiles the files with clang instead, and links warpsim::trace: the program then traces their
# kernels and reports as it exits. Its other sources and libraries are built as usual. With
# PRECOMPILE HEADER, a header that all the traced files include is compiled only once.
function(warpsim_target_sources target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" PRECOMPILE TRACE)
    get_property(kernel_flags GLOBAL PROPERTY WARPSIM_KERNEL_FLAGS)
    set(folders "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
    set(outputs "")
    set(objects "")
    set(precompiled "")
    if(arg_PRECOMPILE)
        cmake_path(ABSOLUTE_PATH arg_PRECOMPILE NORMALIZE)
        set(precompiled "${CMAKE_CURRENT_BINARY_DIR}/${target}.warpsim/header.pch")
        _warpsim_run_clang(${target} "${arg_PRECOMPILE}" "${precompiled}" "")
    endif()
    foreach(source IN LISTS arg_UNPARSED_ARGUMENTS arg_TRACE)
        list(FIND arg_TRACE "${source}" traced)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(GET source FILENAME name)
        # Files of the same name from two folders must not meet.
        string(MD5 hash "${source}")
        string(SUBSTRING "${hash}" 0 8 hash)
        set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.warpsim/${hash}")
        if(traced EQUAL -1)
            set(output "${folder}/${name}.cpp")
            add_custom_command(
                OUTPUT "${output}"
                COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
                COMMAND warpsim::translate "${source}" "${output}" "${output}.d" "${folders}"
                DEPENDS "${source}" warpsim::translate
                DEPFILE "${output}.d"
                COMMENT "Translating ${name}"
                COMMAND_EXPAND_LISTS VERBATIM)
            list(APPEND outputs "${output}")
        else()
            _warpsim_run_clang(${target} "${source}" "${folder}/${name}.o" "${precompiled}")
            _warpsim_link_traced(${target} "${folder}/${name}.o")
            list(APPEND objects "${folder}/${name}.o")
        endif()
    endforeach()

    target_sources(${target} PRIVATE ${outputs})
    set_source_files_properties(${outputs} TARGET_DIRECTORY ${target}
        PROPERTIES GENERATED ON COMPILE_OPTIONS "${kernel_flags}")
    # Unlike target_link_libraries, this suits callers who use its keywords and those who do not.
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES warpsim::runtime)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES warpsim::runtime)

    # CMake attaches a custom command only to targets of the directory that declares it.
    get_target_property(home ${target} BINARY_DIR)
    list(APPEND outputs ${objects})
    if(outputs AND NOT home STREQUAL CMAKE_CURRENT_BINARY_DIR)
        string(MD5 hash "${outputs}")
        add_custom_target(${target}_translate_${hash} DEPENDS ${outputs})
        add_dependencies(${target} ${target}_translate_${hash})
    endif()
endfunction()

# Compiles a file for tracing, with clang whatever the project's compiler. As in a translated file,
# nothing is fused, and kernels may call the host's constexpr functions.
function(_warpsim_run_clang target source object precompiled)
    get_property(problem GLOBAL PROPERTY WARPSIM_TRACE_PROBLEM)
    get_target_property(type ${target} TYPE)
    if(problem)
        message(FATAL_ERROR "warpsim cannot trace ${target}: ${problem}")
    elseif(NOT type STREQUAL "EXECUTABLE")
        message(FATAL_ERROR "TRACE needs a program, and ${target} is a ${type}")
    endif()

    set(folders "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
    set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
    cmake_path(GET source FILENAME name)
    cmake_path(GET object PARENT_PATH folder)
    add_custom_command(
        OUTPUT "${object}"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
        COMMAND "${CMAKE_COMMAND}" -E env "WARPSIM_CLANG=${WARPSIM_CLANG}"
                "$<TARGET_FILE:warpsim::warpsim>" instrument "${source}" -o "${object}"
                --depfile "${object}.d" -fmad=false --expt-relaxed-constexpr
                "-I$<JOIN:${folders},;-I>" "-D$<JOIN:${definitions},;-D>"
                "$<$<BOOL:${precompiled}>:--precompiled;${precompiled}>"
        DEPENDS "${source}" warpsim::warpsim ${precompiled}
        DEPFILE "${object}.d"
        COMMENT "Instrumenting ${name}"
        COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

function(_warpsim_link_traced target object)
    # Of several copies of an inline function the linker keeps the first, and a plain copy would
    # launch a kernel that is not traced. Only as a link option is an object sure to come first.
    target_sources(${target} PRIVATE "${object}")
    set_source_files_properties("${object}" TARGET_DIRECTORY ${target}
        PROPERTIES GENERATED ON HEADER_FILE_ONLY ON)
    target_link_options(${target} PRIVATE "${object}")
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${object}")
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES warpsim::trace)
    set_property(TARGET ${target} PROPERTY LINKER_LANGUAGE CXX)
endfunction()
