# shellcheck shell=bash
# Linux only: Debian's bindings of libclang are for Debian's Python.
source scripts/lib/common.sh

need clang libclang1 python3-clang libfixmath-dev
/usr/bin/python3 -B bindings/generator/generate.py "$@"
