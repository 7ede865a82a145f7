# shellcheck shell=bash
# usage: test [ctest options] :: build everything and run the tests (-R heat picks some)

command_test() {
    check_backend_setting
    provide_packages 'build clang tests' 'windows test-tools'
    choose_backend
    build all

    # A test on the simulator uses every core, and tests on a GPU share its memory: a few at once
    # are enough. CTest has failure codes of its own, which become our 1.
    local jobs status=0
    jobs=$(job_count)
    export CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$((jobs < 4 ? jobs : 4))}
    ctest --test-dir "$builds/$backend" --output-on-failure --no-tests=error "$@" || status=1
    list_skipped "$builds/$backend/Testing/Temporary/LastTest.log"
    exit $status
}

# CTest names the tests that were skipped, but leaves their reasons in its log.
list_skipped() {
    [[ -f $1 ]] || return 0
    sed -n -e '/^[0-9/]* Test: /{s///;h}' -e '/^SKIPPED HERE/{s///;H;x;s/\n//;s/^/skipped /p}' "$1"
}
