# shellcheck shell=bash
# Tests the WebRTC transport with coturn and with node-datachannel, on loopback. Linux only.
source scripts/lib/common.sh
source scripts/lib/npm.sh

need_to_build "${TEST_PACKAGES[@]}"
need_coturn
need_npm
configure build -Dtests=enabled
compile build tools/retick tests/webrtc/test-webrtc-outsiders
RETICK_SOURCE_DIR=$PWD RETICK_COMMAND=$PWD/build/tools/retick \
    build/tests/webrtc/test-webrtc-outsiders
