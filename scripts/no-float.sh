# shellcheck shell=bash
# gcc refuses floating point when it may use only the general registers. The SIMD kernels need the
# vector registers, so their machine code is searched instead.
source scripts/lib/common.sh

need_to_build binutils
configure build
exec python3 scripts/lib/no_float.py build
