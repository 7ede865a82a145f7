# shellcheck shell=bash
# usage: exercise list|check|... :: do, hand out or grade the exercises; --help lists the commands

command_exercise() {
    check_backend_setting
    case ${1:-} in
        show) provide_packages 'build clang' windows ;;
        debug) provide_packages 'build clang debugger' '' ;;
        *) provide_packages 'build clang' '' ;;
    esac
    unset WARPBOOK_NVCC
    case " $* " in
        *" -h "* | *" --help "*) ;;
        " check "* | " watch "*) offer_gpu "marking on the simulator, and timing on the GPU" ;;
        " verify"*" --gpu "*) offer_gpu "using the GPU" ;;
    esac
    backend=sim # marks always come from the simulator, so that they are the same everywhere
    build warpbook-exercise
    if [[ ${1:-} == show ]]; then build warpbook-show; fi
    export WARPBOOK_ROOT=${WARPBOOK_ROOT:-$root}
    exec "$builds/sim/bin/warpbook-exercise" "$@"
}

# Names nvcc to the program if there is a working card. The argument says what the card is for.
offer_gpu() {
    gpu_use=$1 choose_backend
    [[ $backend == cuda ]] || return 0
    export WARPBOOK_NVCC=$nvcc
    # Answers are compiled with the options that nvcc's trial was made with.
    export CUDAFLAGS="$nvcc_options ${CUDAFLAGS:-}${CUDAHOSTCXX:+ -ccbin $CUDAHOSTCXX}"
}
