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
