#!/usr/bin/env bash
# Compares warpsim's counts with Nsight Compute's, kernel by kernel, for the cases in cases.txt.
#
#   compare.sh card > card.csv   on a GPU: needs ncu, and the programs in build/cuda/bin
#   compare.sh card.csv          anywhere: traces the same cases and prints both (needs jq)
#   compare.sh page              puts that comparison with the H100 into docs/agreement.md
#
# With WARPBOOK_BIN set, the simulator's programs in that folder are used, and nothing is built.
set -euo pipefail
here=$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")
root=$here/../..
work=$(mktemp -d)
trap 'rm -rf -- "$work"' EXIT
export WARPBOOK_GUARDS=off
export WARPSIM_MULTIPROCESSORS=132 # as on an H100, since some rungs choose their tiles by it

metrics=l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum
metrics+=,l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st.sum
metrics+=,l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum
metrics+=,l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum
columns=shared_load_wavefronts,shared_store_wavefronts,global_load_sectors,global_store_sectors

# Each of these takes a case's words, and prints "KERNEL,COLUMN,COUNT" for each launch and column.
count_on_card() {
    local program=("${WARPBOOK_BUILD_DIR:-$root/build}/cuda/bin/warpbook-$1" "${@:2}" --check)
    if [[ $1 == *.cu ]]; then
        nvcc -std=c++20 -arch=native "$root/$1" -o "$work/program"
        program=("$work/program")
    fi
    ncu --csv --print-units base --print-kernel-base function --metrics $metrics \
        --log-file "$work/log" "${program[@]}" >/dev/null || { cat "$work/log" >&2 && return 1; }
    awk -F '","' '/l1tex__/ {
        gsub(/[",]/, "", $NF)
        print $5 "," 1 + 2 * /mem_global/ + /op_st\./ "," $NF
    }' "$work/log"
}

count_in_warpsim() {
    local command=("$root/course" run "$@" --explain --check)
    if [[ $1 == *.cu ]]; then
        command=("$root/course" warpsim trace "$root/$1")
        if [[ -n ${WARPBOOK_BIN:-} ]]; then command=("$WARPBOOK_BIN/warpsim" trace "$root/$1"); fi
    elif [[ -n ${WARPBOOK_BIN:-} ]]; then
        command=("$WARPBOOK_BIN/warpbook-$1" "${@:2}" --explain --check)
    fi
    "${command[@]}" --json "$work/json" >"$work/log" 2>&1 || { cat "$work/log" >&2 && return 1; }
    jq -r --arg columns $columns '.launches[] | . as $launch | $columns | split(",") | to_entries[]
        | "\($launch.kernel),\(.key + 1),\($launch[.value])"' "$work/json"
}

# Runs one of those on every case, and adds up each kernel's launches.
count_all() {
    local words
    echo "case,kernel,$columns"
    while read -r -a words <&3; do
        "$1" "${words[@]:1}" | awk -F , -v name="${words[0]}" '
            !seen[$1]++ { order[++kernels] = $1 }
            { sum[$1, $2] += $3 }
            END {
                for (i = 1; i <= kernels; i++) {
                    k = order[i]
                    print name "," k "," sum[k, 1] "," sum[k, 2] "," sum[k, 3] "," sum[k, 4]
                }
            }'
    done 3< <(grep -v '^#' "$here/cases.txt")
}

# Only kernels that both sides ran are compared, and only those that differ are listed.
compare_with() {
    count_all count_in_warpsim >"$work/warpsim.csv"
    awk -F , 'FILENAME ~ /cases.txt$/ { split($0, words, " "); is_file[words[1]] = /\.cu$/; next }
        FNR == 1 { next }
        FILENAME == ARGV[2] { card[$1, $2] = $0; next }
        ($1, $2) in card {
            set = is_file[$1] ? $1 : "rungs"
            if (!compared[set]++) order[++sets] = set
            if (card[$1, $2] == $0) { equal[set]++; next }
            split(card[$1, $2], theirs, ",")
            rows = rows "\n| " $1 " | `" $2 "` |"
            for (i = 3; i <= 6; i++) rows = rows " " ($i == theirs[i] ? "" : $i " / " theirs[i] " ") "|"
        }
        END {
            print "| Kernels | Agree in all four counts |\n|---|--:|"
            for (i = 1; i <= sets; i++) print "| " order[i] " | " equal[order[i]] + 0 " of " compared[order[i]] " |"
            print "\nThese counts differ. Each cell gives warpsim'"'"'s, and then the card'"'"'s.\n"
            print "| Case | Kernel | Shared loads | Shared stores | Global loads | Global stores |"
            print "|---|---|--:|--:|--:|--:|" rows
        }' "$here/cases.txt" "$1" "$work/warpsim.csv"
}

if [[ ${1:-} == card ]]; then
    count_all count_on_card
elif [[ ${1:-} == page ]]; then
    compare_with "$here/h100-kernels.csv" >"$work/tables"
    sed -i -e "/^<!-- The tables are made/r $work/tables" \
        -e '/^<!-- The tables are made/,/^<!-- They end here/{/^<!--/!d}' "$root/docs/agreement.md"
elif [[ -f ${1:-} ]]; then
    compare_with "$1"
else
    sed -n '2,8s/^# \?//p' "${BASH_SOURCE[0]}" >&2
    exit 2
fi
