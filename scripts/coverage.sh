# shellcheck shell=bash
source scripts/lib/common.sh

LEAST_PERCENT=90
directory=build-coverage

need_to_build "${TEST_PACKAGES[@]}" gcovr
say "Building the tests with counters"
CC=gcc configure $directory -Dtests=enabled -Dbullet=disabled -Ddemo=disabled -Dexamples=false \
    -Ddefault_library=static -Db_coverage=true -Doptimization=1 -Ddebug=false
compile $directory
find $directory -name '*.gcda' -delete
run_tests $directory

mkdir -p $directory/report
# Threads race on the counters, which can leave a branch with a count below zero. Only whether a
# line was reached matters here, and atomic counters would slow every test.
gcovr --gcov-ignore-parse-errors --root . --filter '(fixed|engine|rollback|net)/' -j "$(cores)" \
    --json-summary $directory/summary.json --html-details $directory/report/index.html $directory
say "Line by line: $directory/report/index.html"
python3 scripts/lib/coverage_table.py $directory/summary.json $LEAST_PERCENT
