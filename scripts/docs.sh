# shellcheck shell=bash
source scripts/lib/common.sh

need_to_build python3
configure build
compile build "tools/retick$EXE"
exec python3 tests/docs/check.py "build/tools/retick$EXE" "$@"
