# shellcheck shell=bash
# Linux only: it takes its compiler for wasm from the platform matrix.
# Tests the npm package under Node.js, against the native build, or times it.
source scripts/lib/common.sh
source scripts/lib/npm.sh

build_package
if [[ ${1:-} == --bench ]]; then
    quietly rolldown bindings/web/bench/main.ts --platform node --file build-web/bench.js \
        --external retick,@dimforge/rapier3d-deterministic-compat
    # Both engines then run optimised code from the start, and no other thread adds to the time.
    exec node --no-liftoff --single-threaded build-web/bench.js "${@:2}"
fi

CALLER_FOLDER=$PWD pack_built_package build-web
configure build
compile build tools/retick bindings/web/twin

files=()
for name; do
    files+=("tests/node/$name.test.js")
done
((${#files[@]} > 0)) || files=(tests/node/*.test.js)
# Optimising in the background would make the measure of garbage depend on the load.
exec timeout 1200 node --no-concurrent-recompilation --test --test-reporter=spec "${files[@]}"
