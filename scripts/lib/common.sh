# shellcheck shell=bash
# What every script starts with. They run from the root of the source tree.
set -euo pipefail

source scripts/lib/packages.sh

# How the names of programs and of shared libraries end.
# shellcheck disable=SC2034 # the scripts that source this one use them
case ${OS:-}$(uname) in
Windows_NT*) EXE=.exe SHARED=.dll ;;
*Darwin) EXE='' SHARED=.dylib ;;
*) EXE='' SHARED=.so ;; # Linux only
esac

# Where there is ccache, every compiler runs through it, and all checkouts share what it keeps.
export PATH=/usr/lib/ccache:$PATH CCACHE_BASEDIR=$PWD CCACHE_DEPEND=1

# For what is slow to fetch or to work out, and is the same in every checkout. It may be deleted.
export RETICK_CACHE=${RETICK_CACHE:-${XDG_CACHE_HOME:-~/.cache}/retick}

say() {
    echo "== $*" >&2
}

die() {
    echo "dev: $*" >&2
    exit 1
}

cores() {
    getconf _NPROCESSORS_ONLN
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    if ! output=$("$@" 2>&1); then
        echo "$output" >&2
        return 1
    fi
}

# configure DIRECTORY [MESON OPTIONS]
# Configuring again picks up packages that were installed since the last time.
configure() {
    local directory=$1
    shift
    if [[ ${RETICK_WERROR:-} == 1 ]]; then
        set -- --werror "$@"
    fi
    if [[ -f $directory/build.ninja ]]; then
        set -- --reconfigure "$@"
    fi
    quietly meson setup "$directory" "$@"
}

# compile DIRECTORY [FILES TO MAKE]
compile() {
    if [[ -t 2 ]]; then
        ninja -C "$@" >&2
    else
        quietly ninja -C "$@"
    fi
}

# run_tests DIRECTORY [MESON TEST ARGUMENTS]
run_tests() {
    local log=$1/meson-logs/testlog.json status=0
    rm -f "$log"
    meson test --no-rebuild --print-errorlogs -C "$@" || status=$?
    python3 scripts/lib/count_tests.py "$log"
    return "$status"
}

# Lists the project's files whose names end in one of the given extensions, one a line.
source_files() {
    local extension
    for extension; do
        find . \( -path './build*' -o -path ./subprojects -o -path './.*' \
            -o -name node_modules -o -name dist \) -prune -o -name "*.$extension" -print
    done | cut -c3- | sort
}
