# shellcheck shell=bash
# usage: warpsim ARGS... :: use the simulator on a file of your own: warpsim run FILE.cu

command_warpsim() {
    case ${1-} in
        trace | instrument) provide_packages 'build clang' '' ;;
        run) provide_packages build clang ;;
        *) provide_packages build '' ;;
    esac
    backend=sim
    if [[ ${1-} == trace ]]; then build warpsim_trace; else build warpsim; fi
    # A chapter's standalone program, or a copy of it, includes common/example.hpp.
    case ${1-} in run | trace) set -- "$1" -I "$root" "${@:2}" ;; esac
    exec "$builds/sim/bin/warpsim" "$@"
}
