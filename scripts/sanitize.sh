# shellcheck shell=bash
source scripts/lib/sanitized.sh

configure_sanitized
compile build-sanitize
# The OpenGL driver leaks, so the demo's window stays shut.
run_tests build-sanitize --no-suite window "$@"
