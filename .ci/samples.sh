#!/usr/bin/env bash
# Runs the manual's samples in C, C#, GDScript and JavaScript, each inside a small program from `.ci/samples`.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/common.sh

need cc gcc
need_engines

root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

build_programs
built=$(realpath "${CARGO_TARGET_DIR:-target}/debug")
PATH=$built:$PATH
export LD_LIBRARY_PATH=$built

cp .ci/samples/{Unity.cs,walk.gd} examples/godot3/loco_loader.gd examples/web/{level.js,package.json} "$work"
for frame in game.c Game.cs game.gd player.gd game.js; do
    with_samples ".ci/samples/$frame" >"$work/$frame"
done

cd "$work"
locogen new game.ron
locogen convert game.ron game.json
sector=(game.ron --level sector --seed 7)
locogen export level "${sector[@]}" --preset unity-3d --out unity.json
locogen export level "${sector[@]}" --preset godot-2d --out level.json
rooms=$(grep -o '"kind": *"room"' level.json | wc -l)

cc -Wall -Werror -I "$root/locolib/ffi/include" game.c -L "$built" -lloco -o game
./game >game.txt
grep -x "$rooms rooms" game.txt
grep "^section 3:" game.txt
grep -x "in room 0 of outpost" game.txt

# The Unity package is an assembly of its own, as in Unity.
unity=$root/locolib/unity
mcs -warnaserror -target:library -r:System.Web.Extensions Unity.cs
mcs -warn:4 -warnaserror -target:library -r:Unity -out:Loco.dll -recurse:"$unity/Runtime/*.cs"
mcs -warnaserror -r:Unity,Loco -out:game.exe Game.cs -recurse:"$unity/Samples~/*.cs"
mono game.exe >game.txt
grep -x "$rooms rooms" game.txt

node game.js | grep -x "$rooms rooms"

locogen export project game.ron --seeds 7..8 --preset godot-2d --out levels
locogen export level game.ron --level hive --seed 7 --format tscn3 --out hive.tscn
locks=$(grep -o '"lock": *"[^"]' levels/level-hive-7.json | wc -l)
touch project.godot
cat >game.tscn <<'END'
[gd_scene format=2]
[ext_resource path="res://game.gd" type="Script" id=1]
[ext_resource path="res://hive.tscn" type="PackedScene" id=2]
[node name="Game" type="Node"]
script = ExtResource(1)
[node name="Level" parent="." instance=ExtResource(2)]
END
godot_prints "^$rooms rooms, $locks locks" "$work" game.tscn

# The player starts at x = 56 and has a radius of 5, and the wall ends at 16.
locogen new tiles.ron --empty
locogen import rooms sample_tiles/crypt.tmx --into tiles.ron
locogen export level tiles.ron --level imported --seed 1 --format tscn3 --out crypt.tscn
godot_prints "^the player stands at 2[01], 40" "$work" --script walk.gd
