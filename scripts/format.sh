# shellcheck shell=bash
source scripts/lib/common.sh

need clang-format
case "${1:-}" in
'') source_files c h cpp hpp | xargs clang-format -i ;;
--check) source_files c h cpp hpp | xargs clang-format --dry-run --Werror ;;
*) die "format takes only --check" ;;
esac
