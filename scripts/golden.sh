# shellcheck shell=bash
source scripts/lib/common.sh

need_to_build "${TEST_PACKAGES[@]}"
configure build -Dtests=enabled
compile build "tools/retick$EXE" "tests/golden/consumer$EXE" \
    scenes/{city,pile10k,joint_grid,ragdolls}.scene

say "Writing tests/golden"
python3 tests/golden/golden.py write "build/tools/retick$EXE"
build/tests/golden/consumer scenes/tower.scene >tests/golden/consumer.hash
