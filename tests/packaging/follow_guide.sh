#!/usr/bin/env bash
# Runs the `sh` blocks of docs/getting-started.md as they stand, from the root of a clone, then
# plays the game that they build. They write to the home folder, so give this an empty one.
set -euo pipefail

source_tree=$PWD
eval "$(awk '/^```$/ { shell = 0 } shell; /^```sh$/ { shell = 1 }' docs/getting-started.md)"

"$source_tree/examples/net/duel.sh" ./duel
