# shellcheck shell=bash
# Node.js, and the tools that package-lock.json pins. Source it after common.sh.

# ESLint and Vite need 20.19.
node_is_recent() {
    command -v npm >/dev/null && node -e '
        const [major, minor] = process.versions.node.split(".").map(Number);
        process.exit(major > 22 || minor >= ({ 20: 19, 22: 13 })[major] ? 0 : 1);'
}

# Puts node, npm and the pinned tools on the PATH. Debian 12's Node.js is too old.
need_npm() {
    local node
    if ! node_is_recent; then
        node=$(from_conda nodejs=22 bin/node)
        PATH=${node%/*}:$PATH
        node_is_recent || die "this needs npm, and Node.js 20.19, 22.13 or later"
    fi
    if ! cmp -s package-lock.json node_modules/.installed; then
        say "Installing the tools in package-lock.json"
        quietly npm ci --prefer-offline
        cp package-lock.json node_modules/.installed
    fi
    PATH=$PWD/node_modules/.bin:$PATH
}

need_wasm() {
    need_to_build dpkg-dev clang lld llvm wasi-libc libclang-rt-dev-wasm32 \
        clang-19 lld-19 libclang-rt-19-dev-wasm32
}

# Leaves the npm package's files in bindings/web/dist. In this tree, `retick` imports them.
build_package() {
    local dist=bindings/web/dist
    need_npm
    say "Building the package in $dist"
    CALLER_FOLDER=$PWD "$BASH" scripts/wasm.sh $dist/retick.wasm
    rm -rf $dist/types
    quietly tsc --project bindings/web/tsconfig.build.json --noCheck
    quietly rolldown bindings/web/src/index.ts --file $dist/retick.js
}

# pack_package FOLDER
# Writes the tarball there. A relative path leads from where ./dev was called.
pack_package() {
    build_package
    pack_built_package "$1"
}

pack_built_package() {
    local folder stage=build-web/package
    folder=$(cd "${CALLER_FOLDER:-.}" && mkdir -p "$1" && cd "$1" && pwd)
    rm -rf $stage
    mkdir -p $stage
    cp -R bindings/web/{package.json,README.md,dist} LICENSE $stage
    say "Wrote $folder/$(npm pack --silent --pack-destination "$folder" "./$stage")"
}
