# shellcheck shell=bash
# usage: test [--long] [ctest options] :: build all and run the tests (-R heat picks some)

command_test() {
    local option options=()
    for option; do
        # The slow tests run on request, and when tests are picked by name.
        case $option in --long | -R* | --tests-regex*) export WARPBOOK_LONG_TESTS=1 ;; esac
        if [[ $option != --long ]]; then options+=("$option"); fi
    done
    unset WARPBOOK_EXERCISES # the tests know only the course's own
    check_backend_setting
    provide_packages 'build clang tests' 'windows test-tools'
    choose_backend
    build all

    # A test on the simulator uses every core, and tests on a GPU share its memory: a few at once
    # are enough. CTest has failure codes of its own, which become our 1.
    local jobs status=0
    jobs=$(job_count)
    export CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$((jobs < 4 ? jobs : 4))}
    ctest --test-dir "$builds/$backend" --output-on-failure --no-tests=error "${options[@]}" ||
        status=1
    list_skipped "$builds/$backend/Testing/Temporary/LastTest.log"
    exit $status
}

# CTest names the tests that were skipped, but leaves their reasons in its log.
list_skipped() {
    [[ -f $1 ]] || return 0
    sed -n -e '/^[0-9/]* Test: /{s///;h}' -e '/^SKIPPED HERE/{s///;H;x;s/\n//;s/^/skipped /p}' "$1"
}
