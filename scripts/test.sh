# shellcheck shell=bash
source scripts/lib/common.sh

need_to_build "${TEST_PACKAGES[@]}"
say "Building the tests"
configure build -Dtests=enabled
compile build
run_tests build "$@"
