# shellcheck shell=bash
# The one build that the sanitized tests and the fuzzers share.
source scripts/lib/common.sh

export UBSAN_OPTIONS=print_stacktrace=1

# What matters to ccache is the list of files to instrument, and not where it lies.
export CCACHE_IGNOREOPTIONS='-fsanitize-coverage-allowlist=*'
export CCACHE_EXTRAFILES=$PWD/tests/support/fuzzed.txt

configure_sanitized() {
    local flags=(
        -fno-sanitize-recover=all -gline-tables-only
        -fsanitize=fuzzer-no-link "-fsanitize-coverage-allowlist=$PWD/tests/support/fuzzed.txt"
    )
    need_to_build "${TEST_PACKAGES[@]}" clang libclang-rt-dev
    say "Building with clang and its sanitizers"
    CC=clang CXX=clang++ configure build-sanitize -Dtests=enabled -Dfuzz=true -Dbullet=disabled \
        -Ddefault_library=static -Doptimization=1 -Ddebug=false -Db_sanitize=address,undefined \
        -Db_lundef=false -Dc_args="$(printf '%q ' "${flags[@]}")"
}
