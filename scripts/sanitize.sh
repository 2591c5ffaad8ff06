# shellcheck shell=bash
source scripts/lib/common.sh

need_to_build "${TEST_PACKAGES[@]}" clang libclang-rt-dev
say "Building the tests with clang and its sanitizers"
CC=clang CXX=clang++ configure build-sanitize -Dtests=enabled -Dbullet=disabled \
    -Ddefault_library=static -Doptimization=1 -Db_sanitize=address,undefined -Db_lundef=false \
    -Dc_args="-fno-sanitize-recover=all -gline-tables-only" -Ddebug=false
compile build-sanitize
UBSAN_OPTIONS=print_stacktrace=1 run_tests build-sanitize "$@"
