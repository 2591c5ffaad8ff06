# shellcheck shell=bash
# Checks the public interface against abi/retick.abi, or with --record writes that file anew.
# Linux only.
source scripts/lib/common.sh

[[ $(uname -s) == Linux && $(getconf LONG_BIT) == 64 ]] || die "the ABI record is of 64-bit Linux"
need_to_build "${WEBRTC_PACKAGES[@]}" abigail-tools binutils
configure build
quietly meson compile -C build packaging/retick{,-enet,-secure,-webrtc}:shared_library
python3 -B abi/check_abi.py build "$@"
python3 -B abi/check_headers.py
