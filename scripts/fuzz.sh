# shellcheck shell=bash
source scripts/lib/sanitized.sh

export FUZZ_SECONDS=${1:-60}
[[ $FUZZ_SECONDS =~ ^[1-9][0-9]*$ ]] || die "usage: ./dev fuzz [SECONDS [NAMES]]"
names=(--suite fuzz) # never empty, which Bash 3.2 takes for unset
for name in "${@:2}"; do
    names+=("fuzz-$name")
done

configure_sanitized
compile build-sanitize fuzzers
run_tests build-sanitize --timeout-multiplier 0 "${names[@]}"
