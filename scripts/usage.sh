# shellcheck shell=bash
# What there is to run. Commands and chapters are found on disk, so no list of them is kept.

# A chapter is a folder chapters/NN_name, and its program is warpbook-name.
chapter_names() {
    local list folder names=()
    for list in "$root"/chapters/[0-9][0-9]_*/CMakeLists.txt; do
        [[ -f $list ]] || continue
        folder=${list%/*}
        folder=${folder##*/}
        names+=("${folder#*_}")
    done
    echo "${names[*]}"
}

# A standalone program is chapters/NN_name/name.cu. Chapter 0 has one, but no ladder.
example_names() {
    local folder names=()
    for folder in "$root"/chapters/[0-9][0-9]_*; do
        if [[ -f $folder/${folder##*/[0-9][0-9]_}.cu ]]; then names+=("${folder##*/[0-9][0-9]_}"); fi
    done
    echo "${names[*]}"
}

# is_one_of NAME 'NAMES', for the two lists above.
is_one_of() { [[ $1 != *' '* && " $2 " == *" $1 "* ]]; }

# Each command's file describes it in a line "# usage: WORDS :: WHAT IT DOES".
usage() {
    local line
    printf 'Warpbook: a hands-on course on CUDA memory. Start by reading chapters/00_basics/README.md\n\n'
    while IFS= read -r line; do
        printf '  ./course %-24s %s\n' "${line% :: *}" "${line#* :: }"
    done < <(sed -n 's/^# usage: //p' "$root"/scripts/commands/*.sh)
    cat <<END

Examples: $(example_names).
Chapters: $(chapter_names). ./course run CHAPTER --help lists a chapter's options.

Environment:
  WARPBOOK_BACKEND=cuda|sim     the GPU or the simulator; unset, the GPU when one works
  WARPBOOK_PACKAGES=skip        do not install system packages, or stop for missing ones
  WARPBOOK_BUILD_DIR=FOLDER     build there, not in the checkout's build/
  WARPBOOK_FRAMES=N             end an example's window or animation after N frames
  WARPBOOK_ANSWERS=FOLDER       keep answers to the exercises there, not in answers/
  WARPBOOK_EXERCISES=FOLDERS    find exercises of your own there too; colons separate them
  CMAKE_BUILD_PARALLEL_LEVEL=N  run N compilers at once; unset, as cores and memory allow

Exit status: 0 fine; 1 a wrong result or a failure; 2 bad usage or input.
END
}
