# shellcheck shell=bash
# usage: run CHAPTER [options] :: build a chapter and run it

command_run() {
    local chapter=${1:-} chapters
    chapters=$(chapter_names)
    case $chapter in
        -h | --help) usage && return ;;
        '' | -*) refuse "name a chapter first: ./course run CHAPTER [options]" "Chapters: $chapters" ;;
    esac
    if ! is_one_of "$chapter" "$chapters"; then
        if is_one_of "$chapter" "$(example_names)"; then
            refuse "the chapter '$chapter' has no ladder" "Run its program: ./course example $chapter"
        fi
        refuse "there is no chapter '$chapter'" "Chapters: $chapters"
    fi
    shift
    check_backend_setting
    provide_packages build windows
    local target=warpbook-$chapter argument
    for argument in "$@"; do
        if [[ $argument == --explain ]]; then target=warpbook-$chapter-trace; fi
    done
    if [[ $target == *-trace ]]; then
        provide_packages clang ''
        backend=sim
        say "using the simulator: --explain traces on the CPU"
    else
        choose_backend
    fi
    build "$target"
    export_commit
    exec "$builds/$backend/bin/warpbook-$chapter" "$@"
}
