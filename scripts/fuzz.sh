# shellcheck shell=bash
source scripts/lib/sanitized.sh

export FUZZ_SECONDS=${1:-60}
[[ $FUZZ_SECONDS =~ ^[1-9][0-9]*$ ]] || die "usage: ./dev fuzz [SECONDS [NAMES]]"
names=("${@:2}")

configure_sanitized
compile build-sanitize fuzzers
run_tests build-sanitize --suite fuzz --timeout-multiplier 0 "${names[@]/#/fuzz-}"
