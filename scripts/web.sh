# shellcheck shell=bash
# Linux only: it takes its compiler for wasm from the platform matrix.
source scripts/lib/common.sh
source scripts/lib/npm.sh

export PYTHONDONTWRITEBYTECODE=1
site=build-web
starter=$site/test/starter
port=8600

# build_party MODULE [MORE C FILES]
build_party() {
    CALLER_FOLDER=$PWD "$BASH" scripts/wasm.sh "$@" demo/game/party/*.c -I.
}

build_site() {
    need_to_build "${WEBRTC_PACKAGES[@]}" "$@"
    build_package
    say "Building the pages in $site"
    configure build
    compile build tools/retick
    rm -rf $site/assets
    quietly vite build demo/web --base ./ --outDir "$PWD/$site" --emptyOutDir false
    build_party $site/party.wasm demo/web/page.c demo/play/{hosting,names}.c
    PYTHONPATH=tests/cross python3 bindings/web/assemble.py $site build/tools/retick
}

# serve_site PORT [OPTIONS OF THE RENDEZVOUS]
serve_site() {
    local url
    exec 3< <(exec build/tools/retick rendezvous "${@:2}")
    rendezvous=$!
    trap 'kill $rendezvous 2>/dev/null' EXIT
    read -r url <&3 || die "the rendezvous did not start"
    echo "$url" >$site/rendezvous.txt
    say "Open http://127.0.0.1:$1/ in a browser. Its rendezvous is $url. Ctrl-C stops both"
    python3 -m http.server --bind 127.0.0.1 --directory $site "$1" >/dev/null
}

pinned() {
    node --print "'$1@' + require('./package-lock.json').packages['node_modules/$1'].version"
}

# As docs/web-starter.md says, in a folder outside this tree, so that it can borrow nothing.
build_starter() {
    local project three vite
    project=$(mktemp -d)
    three=$(pinned three) vite=$(pinned vite)
    pack_built_package "$project"
    say "Building the starter in an empty project"
    cp examples/web/* "$project"
    (cd "$project" && quietly npm init --yes &&
        quietly npm install --prefer-offline --no-audit ./retick-*.tgz "$three" "$vite" &&
        quietly node_modules/.bin/vite build --base ./)
    rm -rf $starter
    mv "$project/dist" $starter
    rm -rf "$project"
}

# Browsers call every address that they have, so they get a network of their own.
test_site() {
    local isolated=(unshare --map-root-user --net --pid --fork --kill-child)
    # Debian's Selenium is for Debian's Python.
    local python=/usr/bin/python3 status=0
    if [[ $# == 0 ]]; then
        timeout 300 $python tests/web/browser.py $site build/tools/retick || status=1
    fi
    if "${isolated[@]}" true; then
        timeout 1800 "${isolated[@]}" $python tests/web/online.py "$@" || status=1
    else
        say "Skipping the tests of online play, since no network namespace can be made here"
    fi
    return $status
}

case "${1:-}" in
--test | --test-firefox)
    build_site chromium chromium-driver python3-selenium iproute2 "${DEMO_PACKAGES[@]}"
    compile build demo/retick-demo
    build_party $site/test/spy.wasm tests/web/spy.c
    build_starter
    if [[ $1 == --test-firefox ]]; then
        need firefox-esr xvfb
        GECKODRIVER=$(from_conda geckodriver=0.37 bin/geckodriver)
        export GECKODRIVER
        set -- "$1" -k Firefox
    fi
    test_site "${@:2}"
    ;;
--pack)
    [[ $# == 2 ]] || die "web --pack takes the folder for the tarball"
    pack_package "$2"
    ;;
*[!0-9]*)
    die "web takes a port number, --test, --test-firefox or --pack FOLDER"
    ;;
'')
    build_site
    serve_site $port
    ;;
*)
    build_site
    serve_site "$1" --port 0
    ;;
esac
