# shellcheck shell=bash
# Sourced first by every CI script.
# shellcheck disable=SC2034 # its variables are for those scripts
set -euo pipefail

root=$(dirname -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")")
source "$root/scripts/load.sh"

# Options for both builds.
strict_options=(-DWARPBOOK_WERROR=ON -DWARPBOOK_TESTS=ON -DWARPBOOK_WINDOWS=ON)

# Prints the files that git tracks and that match these patterns, as full paths.
tracked() {
    local file
    git -C "$root" ls-files -z -- "$@" | while IFS= read -r -d '' file; do
        if [[ -f $root/$file ]]; then echo "$root/$file"; fi
    done
}

# choose_files 'PATTERNS' [FILE...] sets $files to the named files, or with none named to the
# tracked files that match. Finding none is a failure: the check would pass without checking.
choose_files() {
    local patterns list
    read -r -a patterns <<<"$1"
    shift
    if (($#)); then list=$(realpath -e -- "$@"); else list=$(tracked "${patterns[@]}"); fi
    [[ -n $list ]] || fail "no files match ${patterns[*]}"
    mapfile -t files <<<"$list"
}

# A .cu file with its own main needs no target: it is for `warpsim run`, or for nvcc by hand.
is_program() { grep -qE '^int main\(' -- "$1"; }

# An exercise's starter, solution or other answer belongs to no target either: the marker compiles it.
is_answer() { [[ $1 =~ /exercises/[^/]+/(starter|solution|answers/[^/]+)\.cu$ ]]; }

# Answers as students write them, some of which are not valid CUDA.
is_sample_answer() { [[ $1 == "$root"/tests/exercise/answers/* ]]; }

# run_each COMMAND ITEM... runs the command on each item, several at once. Their statuses are lost.
run_each() {
    local command=$1 item jobs started=0
    shift
    jobs=$(job_count)
    for item; do
        if ((started++ >= jobs)); then wait -n || true; fi
        "$command" "$item" &
    done
    wait
}
