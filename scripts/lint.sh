# shellcheck shell=bash
source scripts/lib/common.sh

need_to_build "${TEST_PACKAGES[@]}" g++ libbullet-dev clang clang-tidy shellcheck
configure build -Dtests=enabled

status=0
if (($# == 0)); then
    say "ShellCheck"
    source_files sh | xargs shellcheck --external-sources dev .ci/run || status=1
fi
say "clang-tidy"
python3 scripts/lib/tidy.py build "$@" || status=1
exit "$status"
