#!/usr/bin/env bash
# Gradescope runs this once, as root, to make the image in which submissions are marked.
# It is for Ubuntu 22.04 or later, or Debian 12 or later.
set -euo pipefail

source_folder=${WARPBOOK_AUTOGRADER_DIR:-/autograder}/source

if [[ ${WARPBOOK_PACKAGES:-} != skip ]]; then
    if ! command -v apt-get >/dev/null; then
        echo "setup.sh: choose Ubuntu 22.04 or later as the autograder's base image" >&2
        exit 1
    fi
    mapfile -t packages < <(awk '$1 == "build" { print $2 }' \
        "$source_folder/warpbook/scripts/packages.txt")
    apt-get update
    # Of the releases of clang that are listed, the first that this system has.
    IFS=, read -r -a releases < <(awk '$1 == "clang" { print $2 }' \
        "$source_folder/warpbook/scripts/packages.txt")
    for clang in "${releases[@]}"; do
        if apt-get --simulate install "$clang" >/dev/null 2>&1; then break; fi
    done
    DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        "${packages[@]}" "$clang"
fi

# Portable, because the image is built on one machine and run on others.
cmake -S "$source_folder/warpbook" -B "$source_folder/build" -G Ninja -DWARPBOOK_BACKEND=sim \
    -DWARPBOOK_TESTS=OFF -DWARPBOOK_WINDOWS=OFF -DWARPBOOK_PORTABLE=ON
cmake --build "$source_folder/build" --target warpbook-exercise --parallel 2

# This builds the exercises' own problems, once and not for every submission.
WARPBOOK_ROOT=$source_folder/warpbook "$source_folder/build/bin/warpbook-exercise" list
