# shellcheck shell=bash
# usage: warpsim ARGS... :: use the simulator on a file of your own: warpsim run FILE.cu

# make runs several of these at once, and hands on its variables. Those are for the user's program,
# and must not reach the build of warpsim itself.
build_under_make() (
    # shellcheck disable=SC2034 # with_lock reads it
    quiet_seconds=10
    if [[ ${CXX:-} == *warpsim* ]]; then unset CXX; fi
    if [[ -n ${MAKELEVEL:-} ]]; then unset CXXFLAGS LDFLAGS MAKEFLAGS; fi
    build "$1"
)

command_warpsim() {
    local job=${1-} target=warpsim
    if [[ $job == nvcc ]]; then
        if [[ ${WARPSIM_TRACE:-} == 1 ]]; then job=trace; else job=run; fi
    fi
    case $job in
        trace | instrument) provide_packages 'build clang' '' ;;
        run) provide_packages build clang ;;
        *) provide_packages build '' ;;
    esac
    backend=sim
    if [[ $job == trace ]]; then target=warpsim_trace; fi
    if [[ ${1-} == nvcc ]]; then build_under_make $target; else build $target; fi
    # A chapter's standalone program, or a copy of it, includes common/example.hpp.
    case ${1-} in run | trace) set -- "$1" -I "$root" "${@:2}" ;; esac
    exec "$builds/sim/bin/warpsim" "$@"
}
