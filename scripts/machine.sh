# shellcheck shell=bash
# Facts about this machine.

have() { command -v -- "$1" >/dev/null; }

# version_at_least 3.18.4 3.22 fails.
version_at_least() { printf '%s\n' "$2" "$1" | sort --version-sort --check=quiet; }

# Free memory in MiB. A container's limit counts where it is the smaller.
free_memory() {
    local free limit file
    free=$(sed -n 's/^MemAvailable: *\([0-9]*\) kB/\1/p' /proc/meminfo 2>/dev/null) || true
    free=$((${free:-0} / 1024))
    for file in /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes; do
        [[ -r $file ]] || continue
        limit=$(<"$file")
        if [[ $limit =~ ^[0-9]+$ ]] && ((limit / 1048576 < free)); then
            free=$((limit / 1048576))
        fi
    done
    echo "$free"
}

# One compiler a core, but no more than one for each GiB, which the largest files come near.
job_count() {
    if [[ ${CMAKE_BUILD_PARALLEL_LEVEL:-} =~ ^[1-9][0-9]*$ ]]; then
        echo "$CMAKE_BUILD_PARALLEL_LEVEL"
        return
    fi
    local cores gib
    cores=$(nproc)
    gib=$(($(free_memory) / 1024))
    echo $((gib < 1 ? 1 : gib < cores ? gib : cores))
}

# with_lock NAME COMMAND... runs the command, in a subshell, while no other holds that lock. The
# kernel frees the lock when its holders end, however they end, so it is never left stale. A wait
# is announced, unless it is over within $quiet_seconds.
with_lock() {
    local lock=$builds/.$1.lock busy=75
    shift
    if ! { mkdir -p -- "$builds" && : >>"$lock"; } 2>/dev/null; then
        fail "cannot write to $builds" "Set WARPBOOK_BUILD_DIR to a folder that you can write to."
    fi
    (
        # Any other failure means a file system without locks, as on some clusters: go on.
        flock --wait "${quiet_seconds:-0}" --conflict-exit-code $busy 9 2>/dev/null || if (($? == busy)); then
            say "waiting for another ./course to finish its work in $builds"
            flock 9
        fi
        "$@"
    ) 9>>"$lock" </dev/null # stdin is for the program
}
