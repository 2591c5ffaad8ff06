# shellcheck shell=bash
source scripts/lib/common.sh

export PYTHONPATH=tests/golden PYTHONDONTWRITEBYTECODE=1
need_to_build dpkg-dev
packages=$(python3 tests/cross/matrix.py --packages "$@")
# shellcheck disable=SC2086 # a list of words
need $packages
exec python3 tests/cross/matrix.py "$@"
