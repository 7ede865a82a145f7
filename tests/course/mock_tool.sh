#!/usr/bin/env bash
# Plays whichever tool it is named after, for the tests of ./course. Each call is logged in
# $MOCKS/calls, and the MOCK_ variables say how the pretended machine behaves.
set -u
tool=${0##*/}
echo "$tool $*" >>"$MOCKS/calls"

play_nvidia_smi() {
    if [[ -n ${MOCK_SMI_ERROR:-} ]]; then
        echo "$MOCK_SMI_ERROR"
        exit 9
    elif (($#)); then
        echo "${MOCK_CARDS:-580.65.06, 9.0, GPU-aa11, NVIDIA H100}"
    else
        echo "| NVIDIA-SMI   CUDA Version: ${MOCK_DRIVER_CUDA:-12.2} |"
    fi
}

play_nvcc() {
    if [[ $1 == --version ]]; then
        echo "Cuda compilation tools, release ${MOCK_NVCC_VERSION:-13.0}, V0"
    elif [[ -n ${MOCK_NVCC_ERROR:-} ]]; then
        echo "$MOCK_NVCC_ERROR" >&2
        exit 1
    fi
}

play_dpkg_query() {
    local name
    for name in "${@:3}"; do
        if [[ " ${MOCK_MISSING:-} " != *" $name "* || -f $MOCKS/installed-$name ]]; then
            printf '<%s installed>' "$name"
        else
            printf '<%s config-files>' "$name"
        fi
    done
}

play_apt_get() {
    local word
    if [[ $* == *update ]]; then
        : >"$MOCKS/updated"
        return
    fi
    if [[ -n ${MOCK_NO_LISTS:-} && ! -f $MOCKS/updated ]]; then exit 100; fi
    for word in ${MOCK_UNKNOWN:-}; do
        if [[ " $* " == *" $word "* ]]; then exit 100; fi
    done
    if [[ $1 == --simulate ]]; then return; fi
    echo "Unpacking, frontend ${DEBIAN_FRONTEND:-unset}"
    for word in "$@"; do : >"$MOCKS/installed-$word"; done
}

# cmake --preset NAME -S SOURCE -B FOLDER OPTIONS...
play_configure() {
    local folder=$6
    if [[ ! -e $folder/CMakeCache.txt ]]; then echo "configured afresh" >>"$MOCKS/calls"; fi
    printf '%s\n' "CMAKE_HOME_DIRECTORY:INTERNAL=$4" "CMAKE_CACHEFILE_DIR:INTERNAL=$folder" \
        "WARPBOOK_BACKEND:STRING=$2" "WARPBOOK_TESTS:BOOL=${*: -1}" |
        sed 's/-DWARPBOOK_TESTS=//' >"$folder/CMakeCache.txt"
    : >"$folder/build.ninja"
    echo "-- Configuring with CUDACXX=${CUDACXX:-}" | tee -a "$MOCKS/calls"
    if [[ -n ${MOCK_CONFIGURE_ERROR:-} ]]; then
        echo "$MOCK_CONFIGURE_ERROR"
        exit 1
    fi
}

# cmake --build FOLDER --target NAME
play_build() {
    local program=$2/bin/$4
    cat >/dev/null # as a careless tool might
    mkdir "$MOCKS/building" || echo "two builds at once" >>"$MOCKS/calls"
    sleep "${MOCK_BUILD_SECONDS:-0}"
    rm -r "$MOCKS/building"
    echo "[0/2] Re-checking globbed directories..."
    if [[ -n ${MOCK_BUILD_ERROR:-} ]]; then
        printf '[1/2] Building CXX object\n%s\n' "$MOCK_BUILD_ERROR"
        exit 1
    elif [[ -e $program ]]; then
        echo "ninja: no work to do."
    else
        echo "[2/2] Linking CXX executable"
        mkdir -p "$2/bin"
        ln -s "$(readlink -f "$0")" "$program"
    fi
}

play_cmake() {
    case $1 in
        --version) echo "cmake version ${MOCK_CMAKE_VERSION:-3.22.1}" ;;
        --preset) play_configure "$@" ;;
        --build) play_build "$@" ;;
    esac
}

# A chapter's program. The tests give it a shell command to run as its own behaviour.
play_program() {
    printf '%s' "$tool"
    if (($#)); then printf ' [%s]' "$@"; fi
    echo
    eval "${MOCK_PROGRAM:-}"
}

case $tool in
    nvidia-smi | nvcc | dpkg-query | apt-get | cmake) "play_${tool//-/_}" "$@" ;;
    warpbook-* | example-* | warpsim) play_program "$@" ;;
    id) echo "${MOCK_UID:-0}" ;;
    sudo) [[ -z ${MOCK_SUDO_REFUSES:-} ]] && exec "$@" ;;
    ctest) exit "${MOCK_CTEST_STATUS:-0}" ;;
    c++ | g++) echo "12.2.0" ;;
esac
