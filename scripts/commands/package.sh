# shellcheck shell=bash
# usage: package [sim|cuda] :: make a .deb and a .tar.gz for other machines, in build/packages

command_package() {
    backend=${1:-sim}
    if (($# > 1)) || [[ $backend != sim && $backend != cuda ]]; then
        refuse "usage: ./course package [sim|cuda]"
    fi
    provide_packages 'build clang packaging' windows
    probe_cmake || fail "$problem" "$fix"
    if [[ $backend == cuda ]]; then
        probe_nvcc || fail "$problem" "$fix"
        export CUDACXX=${CUDACXX:-$nvcc}
    fi
    with_lock "package-$backend" make_packages "$builds/package-$backend"
}

# The folder is its own, because a build for any processor is slower on this one.
make_packages() {
    local folder=$1 file
    CMAKE_BUILD_PARALLEL_LEVEL=$(job_count)
    export CMAKE_BUILD_PARALLEL_LEVEL
    cmake --preset "package-$backend" -S "$root" -B "$folder" --log-level=WARNING >/dev/null ||
        fail "CMake could not configure the build; ./course doctor checks this machine"
    NINJA_STATUS='[%f/%t] ' cmake --build "$folder" --target programs 2>&1 |
        show_progress "the programs" || fail "the build failed; the errors are above"

    say "packing"
    umask 022 # or the packages' folders could shut other users out
    rm -rf -- "$folder/packed"
    cpack --config "$folder/CPackConfig.cmake" -B "$folder/packed" >/dev/null ||
        fail "CPack failed; the errors are above"
    mkdir -p -- "$builds/packages"
    for file in "$folder"/packed/warpbook*; do
        mv -- "$file" "$builds/packages/"
        echo "$builds/packages/${file##*/}"
    done
}
