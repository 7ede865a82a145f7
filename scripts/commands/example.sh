# shellcheck shell=bash
# usage: example NAME|FILE.cu :: run a one-file program or your copy; its arguments follow --

command_example() {
    local name=${1:-} examples
    examples="Examples: $(example_names). A file of your own must end in .cu."
    case $name in
        -h | --help) usage && return ;;
        '' | -*) refuse "name an example first: ./course example NAME|FILE.cu [-- ARGS]" "$examples" ;;
        *.cu) [[ -f $name && -r $name ]] || refuse "cannot read the file '$name'" ;;
        *) is_one_of "$name" "$(example_names)" || refuse "there is no example '$name'" "$examples" ;;
    esac
    shift
    if (($#)); then
        [[ $1 == -- ]] || refuse "'$1' is not an option; the program's own arguments go after --"
        shift
    fi
    check_backend_setting
    provide_packages build windows
    choose_backend
    if [[ $name == *.cu ]]; then
        build warpbook_display
        with_lock "$backend" compile_own "$(realpath -- "$name")" "$builds/$backend"
        name=own
    else
        build "example-$name"
    fi
    exec "$builds/$backend/bin/example-$name" "$@"
}

# Builds a student's file as the target example-own; see cmake/Examples.cmake.
compile_own() {
    local file=$1 folder=$2 source messages status=0
    [[ $file != *[\"$'\n']* ]] || refuse "a compiler cannot include a path with \" or a line break in it"
    # The checksum notices even a file that has been replaced by an older one.
    source="#include \"$file\"  // $(cksum <"$file")"
    [[ $(cat "$folder/own.cu" 2>&1) == "$source" ]] || echo "$source" >"$folder/own.cu"
    messages=$(NINJA_STATUS='[%f/%t] ' cmake --build "$folder" --target example-own 2>&1) || status=$?
    if ((status)) && [[ $backend == sim ]]; then
        cmake --build "$folder" --target warpsim >/dev/null
        # warpsim words an error in terms of kernels and launches, which g++ cannot.
        "$folder/bin/warpsim" run "$file" -I "$root" --keep "$folder/own-alone" || exit
    fi
    sed -e '/^FAILED: /,+1d' -e '/^ninja: /d' -e '/own\.cu.*[:,]$/d' <<<"$messages" | show_progress "$file"
    ((status == 0)) || refuse "$file did not compile"
}
