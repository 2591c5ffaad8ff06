#!/bin/sh
# usage: duel.sh PROGRAM
# Plays the duel as its first line of output says to. Both players must see the same end, and the
# balls, which are 1 m across and are pushed at each other, must have met and not passed through.
set -eu

# Ends a program after a minute. An alarm outlasts exec, and macOS has no timeout command.
bounded() {
    python3 -c 'import os, signal, sys; signal.alarm(60); os.execv(sys.argv[1], sys.argv[1:])' "$@"
}

bounded "$1" | {
    read -r _ _ program address key
    client=$(bounded "$program" "$address" "$key")
    host=$(cat)
    echo "$host"
    [ "$host" = "$client" ]
    echo "$host" | awk '{ x[NR] = $NF } END { gap = x[2] - x[1]; exit !(gap > 0.95 && gap < 2) }'
}
