#!/bin/sh
# Three processes play over UDP on loopback, through added delay and loss, and must end on one hash
# with no repair. The two builds take turns to host.
#
# Usage: udp_match.sh NATIVE_BUILD_DIR OTHER_BUILD_DIR [EMULATOR...]
# Both need ENet and the target tools/net/udp-peer. EMULATOR runs the other build's program.
set -eu

if [ $# -lt 2 ]; then
    echo "usage: $0 NATIVE_BUILD_DIR OTHER_BUILD_DIR [EMULATOR...]" >&2
    exit 2
fi
native_program=$1/tools/net/udp-peer
other_program=$2/tools/net/udp-peer
shift 2
emulator=$*
frames=180

work=$(mktemp -d)
children=
# shellcheck disable=SC2086
trap 'kill $children 2>/dev/null || true; rm -rf "$work"' EXIT

native() {
    exec "$native_program" "$@"
}

other() {
    # shellcheck disable=SC2086
    exec $emulator "$other_program" "$@"
}

start() {
    name=$1
    shift
    : >"$work/$name"
    "$@" >>"$work/$name" &
    children="$children $!"
}

await_port() {
    for _ in $(seq 300); do
        if sed -n 's/^port //p' "$work/host" | grep .; then
            return
        fi
        sleep 0.1
    done
    echo "the host did not start" >&2
    return 1
}

play() {
    start host "$1" host 3 "$frames"
    port=$(await_port)
    start first native join "$port"
    start second other join "$port"
    for child in $children; do
        wait "$child"
    done
    children=
    hashes=$(sed -n 's/^hash //p' "$work/host" "$work/first" "$work/second")
    # shellcheck disable=SC2086
    echo "$1 host:" $hashes
    [ "$(echo "$hashes" | wc -l)" -eq 3 ] && [ "$(echo "$hashes" | sort -u | wc -l)" -eq 1 ]
}

play native
if [ "$other_program" != "$native_program" ]; then
    play other
fi
