#!/bin/sh
# usage: duel.sh PROGRAM
# Plays the duel as its first line of output says to. Both players must see the same end, and the
# balls, which are 1 m across and are pushed at each other, must have met and not passed through.
set -eu

timeout 60 "$1" | {
    read -r _ _ program address key
    guest=$(timeout 60 "$program" "$address" "$key")
    host=$(cat)
    echo "$host"
    [ "$host" = "$guest" ]
    echo "$host" | awk '{ x[NR] = $NF } END { gap = x[2] - x[1]; exit !(gap > 0.95 && gap < 2) }'
}
