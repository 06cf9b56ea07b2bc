#!/usr/bin/env bash
# The C and C# examples give the levels that Rust gives, and the C one leaks nothing.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/common.sh

need cc gcc
need c++ g++
need valgrind valgrind
need mcs mono-mcs
need mono mono-runtime

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

build_programs
built=$(realpath "${CARGO_TARGET_DIR:-target}/debug")
export LD_LIBRARY_PATH=$built

strict=(-Wall -Wextra -Wconversion -pedantic -Werror -I locolib/ffi/include)
c++ "${strict[@]}" -fsyntax-only -x c++ locolib/ffi/include/loco.h
cc "${strict[@]}" -std=c99 -g examples/c/main.c -L "$built" -lloco -o "$scratch/shared"
cc "${strict[@]}" -std=c99 examples/c/main.c "$built/libloco.a" -lm -Wl,--gc-sections -s -o "$scratch/static"
csharp=(mcs -warn:4 -warnaserror locolib/unity/Runtime/{Interop.cs,Generated/*.cs})
"${csharp[@]}" -out:"$scratch/example.exe" examples/csharp/Program.cs
"${csharp[@]}" -out:"$scratch/interface.exe" .ci/engines/Interface.cs

memcheck=(valgrind --quiet --error-exitcode=99 --leak-check=full --show-leak-kinds=all --errors-for-leak-kinds=all
    --suppressions="$PWD/.ci/valgrind.supp")

cd "$scratch"
"$built/locogen" new game.ron
for level in sector citadel hive; do
    for seed in 7 18446744073709551615; do
        "$built/locogen" generate game.ron --level "$level" --seed "$seed" >rust.json
        fingerprint=$(grep -o '"fingerprint":"[0-9a-f]*' rust.json | cut -d '"' -f 4)
        ./shared game.ron "$level" first_run "$seed" >c.txt
        grep --line-regexp "fingerprint $fingerprint" c.txt
        grep '^{' c.txt | cmp - rust.json
        ./static game.ron "$level" first_run "$seed" | diff - c.txt
        mono example.exe game.ron "$level" first_run "$seed" | diff - c.txt
    done
done

"$built/locogen" playthrough start game.ron --name station --seed 7 --save slot.json
mono interface.exe
"$built/locogen" playthrough show slot.json | grep 1234

# expect STATUS COMMAND...
expect() {
    local status=0
    "${@:2}" >/dev/null 2>errors.txt || status=$?
    [ "$status" = "$1" ] || { cat errors.txt; echo "expected status $1, got $status: ${*:2}"; exit 1; }
}
expect 0 "${memcheck[@]}" ./shared game.ron citadel first_run 7
expect 1 "${memcheck[@]}" ./shared game.ron citadl first_run 7
grep "did you mean" errors.txt
expect 1 mono example.exe game.ron citadl first_run 7
grep "did you mean" errors.txt
