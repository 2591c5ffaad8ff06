# shellcheck shell=bash
source scripts/lib/common.sh

need_to_build dpkg-dev llvm
ZIG=$(from_conda zig=0.13 bin/zig)
export ZIG ZIG_GLOBAL_CACHE_DIR=$RETICK_CACHE/zig ZIG_LOCAL_CACHE_DIR=$RETICK_CACHE/zig
exec python3 -B tests/cross/macos.py
