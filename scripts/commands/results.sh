# shellcheck shell=bash
# usage: results [FILE.json] :: make the lessons' tables and charts from recorded results

command_results() {
    local target=warpbook-pages groups=build
    if [[ " $* " == *" --run "* ]]; then target=page-commands groups='build clang'; fi
    provide_packages "$groups" ''
    backend=sim # it reads recorded times, and measures none
    build $target
    export WARPBOOK_ROOT=${WARPBOOK_ROOT:-$root}
    exec "$builds/sim/bin/warpbook-pages" "$@"
}
