# shellcheck shell=bash
source scripts/lib/common.sh

need_to_build g++ libbullet-dev
say "Building the benchmark"
configure build-bench -Ddemo=disabled -Dtests=disabled -Dexamples=false \
    -Dbox3d="${BOX3D_PREFIX:-}" -Djolt="${JOLT_PREFIX:-}"
compile build-bench "tools/retick-compare$EXE" grounds
exec build-bench/tools/retick-compare "$@"
