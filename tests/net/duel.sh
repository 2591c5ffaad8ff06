#!/bin/sh
# Runs the two-player example as its first line of output says to, and compares the two scores.
set -eu

timeout 60 "$1" | {
    read -r _ _ program address key
    guest=$(timeout 60 "$program" "$address" "$key")
    host=$(cat)
    echo "$host"
    [ "$host" = "$guest" ]
}
