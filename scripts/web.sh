# shellcheck shell=bash
# Linux only: it takes its compiler for wasm from the platform matrix.
source scripts/lib/common.sh
source scripts/lib/npm.sh

export PYTHONDONTWRITEBYTECODE=1
site=build-web
port=8600

build_site() {
    need_to_build "$@"
    build_package
    say "Building the page in $site"
    configure build
    compile build tools/retick
    PYTHONPATH=tests/cross python3 bindings/web/assemble.py $site build/tools/retick
}

case "${1:-}" in
--test)
    build_site chromium chromium-driver python3-selenium
    # Debian's Selenium is for Debian's Python.
    exec timeout 300 /usr/bin/python3 tests/web/browser.py $site build/tools/retick "${@:2}"
    ;;
--pack)
    [[ $# == 2 ]] || die "web --pack takes the folder for the tarball"
    pack_package "$2"
    ;;
*[!0-9]*)
    die "web takes a port number, --test or --pack FOLDER"
    ;;
*)
    build_site
    say "Open http://127.0.0.1:${1:-$port}/ in a browser. Ctrl-C stops the server"
    exec python3 -m http.server --bind 127.0.0.1 --directory $site "${1:-$port}" >/dev/null
    ;;
esac
