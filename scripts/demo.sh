# shellcheck shell=bash
source scripts/lib/common.sh

has_display() {
    [[ $(uname) != Linux || -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]
}

need_to_build "${DEMO_PACKAGES[@]}"
say "Building the demo"
configure build
compile build "demo/retick-demo$EXE"

if ! has_display; then
    say "There is no display, so the match is played without a window"
    set -- --headless "$@"
fi
exec build/demo/retick-demo "$@"
