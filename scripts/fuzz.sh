# shellcheck shell=bash
source scripts/lib/common.sh

export FUZZ_SECONDS=${1:-60}
[[ $FUZZ_SECONDS =~ ^[1-9][0-9]*$ ]] || die "usage: ./dev fuzz [SECONDS [NAMES]]"
directory=build-fuzz

need_to_build "${TEST_PACKAGES[@]}" clang libclang-rt-dev
say "Building the fuzzers"
CC=clang configure $directory -Dfuzz=true -Dtests=enabled -Ddemo=disabled -Dbullet=disabled \
    -Ddefault_library=static -Doptimization=1 -Db_sanitize=address,undefined -Db_lundef=false \
    -Dc_args="-fsanitize=fuzzer-no-link -fno-sanitize-recover=all -gline-tables-only" -Ddebug=false
compile $directory fuzzers

names=("${@:2}")
run_tests $directory --suite fuzz --timeout-multiplier 0 "${names[@]/#/fuzz-}"
