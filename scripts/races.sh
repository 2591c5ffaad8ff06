# shellcheck shell=bash
source scripts/lib/common.sh

directory=build-races
suite=threads
export TSAN_OPTIONS=halt_on_error=1

# play COMMAND SCENE [OPTIONS]
play() {
    say "retick $*"
    quietly $directory/tools/retick "$@"
}

need_to_build check clang libclang-rt-dev
say "Building with ThreadSanitizer"
CC=clang configure $directory -Dtests=enabled -Ddemo=disabled -Dexamples=false -Dbullet=disabled \
    -Ddefault_library=static -Doptimization=1 -Ddebug=false -Db_sanitize=thread -Db_lundef=false \
    -Dimporter=disabled -Dc_args=-gline-tables-only
compile $directory tools/retick tests/test-$suite scenes/pile10k.scene

# One island that is split among the threads, and many islands; each with rollback.
play verify scenes/pile.scene --threads 3 --frames 60 --depth 2
play verify scenes/courts.scene --threads 4 --frames 20 --depth 4
# Enough bodies that every stage is shared.
play run $directory/scenes/pile10k.scene --threads 3 --frames 20
run_tests $directory $suite
