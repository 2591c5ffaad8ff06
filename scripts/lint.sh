# shellcheck shell=bash
# shellcheck disable=SC2317 # lint() calls the functions that it is given
# Runs each language's linter and type checker, on every file or on the files and folders given.
source scripts/lib/common.sh
source scripts/lib/npm.sh

places=${*:-}
status=0

# Passes on the file names that the user asked for.
chosen() {
    local file place
    while read -r file; do
        for place in ${places:-$file}; do
            place=${place#"$PWD/"}
            place=${place#./}
            [[ $file != "$place" && $file != "${place%/}"/* && $place != . ]] || echo "$file"
        done
    done | sort -u
}

not_exempt() {
    grep -vxFf scripts/lib/unlinted.txt || true
}

shell_scripts() {
    source_files sh
    printf '%s\n' dev .ci/run tests/cross/*-cc
}

# lint TITLE FILES COMMAND
# Runs the command on the files, if there are any.
lint() {
    [[ -n $2 ]] || return 0
    say "$1"
    # shellcheck disable=SC2086 # a list of names without spaces
    "${@:3}" $2 || status=1
}

run_shellcheck() {
    need shellcheck
    shellcheck --external-sources "$@"
}

run_ruff() {
    local ruff
    ruff=$(from_conda ruff=0.16 bin/ruff) && "$ruff" check --quiet --no-cache "$@"
}

# One at a time, because each is a program, and two may have the same name.
run_mypy() {
    need mypy
    printf '%s\n' "$@" | xargs -n 1 mypy --strict --follow-imports=silent \
        --cache-dir=build/mypy --no-error-summary
}

run_eslint() {
    need_npm && eslint --max-warnings 0 "$@"
}

# It takes no files: tsconfig.json makes one program of them all.
run_tsc() {
    need_npm && tsc
}

# The programs are proof that the public API is enough.
refuse_private_headers() {
    ! grep -HnE '#include "(fixed|engine|rollback|net)/' "$@"
}

run_clang_tidy() {
    need_to_build "${TEST_PACKAGES[@]}" g++ libbullet-dev clang clang-tidy
    configure build -Dtests=enabled && python3 scripts/lib/tidy.py build "$@"
}

[[ -n $( (source_files c h cpp py js mjs cjs ts && shell_scripts) | chosen) ]] ||
    die "there is no source file in $places"

scripts=$(shell_scripts | chosen)
python=$(source_files py | not_exempt | chosen)
lint ShellCheck "$scripts" run_shellcheck
lint "What macOS lacks" "$scripts" python3 scripts/lib/portable_shell.py
lint Ruff "$python" run_ruff
lint mypy "$(grep -v '^tests/' <<<"$python")" run_mypy
lint ESLint "$(source_files js mjs cjs ts | not_exempt | chosen)" run_eslint
lint tsc "$(source_files ts | chosen)" run_tsc
programs=$(source_files c h cpp | chosen | grep -E '^(match|demo|tools|examples|bindings)/' || true)
lint "Public headers" "$programs" refuse_private_headers
lint clang-tidy "$(source_files c cpp | chosen)" run_clang_tidy
exit "$status"
