# shellcheck shell=bash
# Linux only: it takes its compiler for wasm from the platform matrix.
source scripts/lib/common.sh
source scripts/lib/npm.sh

# The paths that it is given lead from where it was called.
root=$PWD
need_wasm
cd "${CALLER_FOLDER:-.}" || exit
PYTHONPATH=$root/tests/cross python3 -B "$root/bindings/web/module.py" "$@"
