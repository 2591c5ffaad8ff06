# shellcheck shell=bash
source scripts/lib/common.sh

need python3
exec python3 scripts/lib/layers.py
