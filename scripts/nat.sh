# shellcheck shell=bash
source scripts/lib/common.sh

if [[ $(uname) != Linux ]]; then
    say "Skipped, as only Linux has network namespaces"
    exit 0
fi

need_to_build "${WEBRTC_PACKAGES[@]}" iproute2 nftables
need_coturn
configure build
compile build tools/retick
python3 tests/rendezvous/nat.py build/tools/retick "$@"
