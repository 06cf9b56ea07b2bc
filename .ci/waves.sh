#!/usr/bin/env bash
# The sample's missions with lanes run from C as they do in Rust, and a combat in Python measures one of them.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/common.sh

need cc gcc
need valgrind valgrind
need python3 python3
python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

build_programs
built=$(realpath "${CARGO_TARGET_DIR:-target}/debug")
export LD_LIBRARY_PATH=$built

tools=$built/../python-tools
[ -x "$tools/bin/mypy" ] || { python3 -m venv "$tools" && "$tools/bin/pip" install --quiet ruff mypy; }
"$tools/bin/ruff" check --no-cache --line-length 120 --select E,F,I,B,UP examples/{castle,combat}
"$tools/bin/mypy" --strict --cache-dir "$scratch/mypy" examples/{castle,combat}

cc -Wall -Wextra -Wconversion -pedantic -Werror -std=c99 -I locolib/ffi/include examples/c/waves.c \
    -L "$built" -lloco -o "$scratch/waves"
project=$scratch/game.ron
"$built/locogen" new "$project"

# C sees an enemy at the next frame, so only who comes by which lane is compared.
for mission in tower_defence survival; do
    "$built/locogen" spawns "$project" --mission "$mission" --seed 7 --players 2 --lifetime 2 |
        sed -E 's/.*"wave":([0-9]+),"enemy":"([^"]*)","lane":"([^"]*)".*/wave \1, \2, \3/' | sort >"$scratch/rust"
    "$scratch/waves" "$project" "$mission" 7 2 | sed -E 's/.* s: //; s/, health.*//' | sort | cmp - "$scratch/rust"
    echo "$mission: $(wc -l <"$scratch/rust") enemies are the same"
    [ -s "$scratch/rust" ]
done
valgrind --quiet --error-exitcode=99 --leak-check=full --errors-for-leak-kinds=all --suppressions=.ci/valgrind.supp \
    "$scratch/waves" "$project" tower_defence 7 1 >/dev/null

# The sample was tuned so that six in ten win against this combat.
"$built/locogen" balance "$project" --mission tower_defence --seeds 0..200 --json -- python3 examples/combat/towers.py |
    python3 -c 'import json, sys; rate = json.load(sys.stdin)["win_rate"]; print(rate); sys.exit(not 0.5 < rate < 0.7)'
