# shellcheck shell=bash
source scripts/lib/common.sh

export RETICK_SOAK_FRAMES=${1:-1000000}
if [[ ! $RETICK_SOAK_FRAMES =~ ^[1-9][0-9]*$ ]] || ((RETICK_SOAK_FRAMES < 6000)); then
    die "usage: ./dev soak [FRAMES], with at least 6000 of them"
fi

need_to_build "${TEST_PACKAGES[@]}"
configure build -Dtests=enabled
compile build "tests/test-net-soak$EXE"
say "Playing $RETICK_SOAK_FRAMES frames"
"build/tests/test-net-soak$EXE"
