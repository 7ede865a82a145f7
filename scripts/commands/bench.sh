# shellcheck shell=bash
# usage: bench [--json FILE] :: verify and time every case; with no GPU, show the recorded run

command_bench() {
    check_backend_setting
    provide_packages build windows
    choose_backend
    # Showing the recording, or the options, needs none of the chapters.
    local target=warpbook-bench
    case " $* " in
        *" -h "* | *" --help "*) ;;
        *" --quick "* | *" --list "*) target=bench ;;
        *) if [[ $backend == cuda ]]; then target=bench; fi ;;
    esac
    build "$target"
    export_commit
    exec "$builds/$backend/bin/warpbook-bench" "$@"
}
