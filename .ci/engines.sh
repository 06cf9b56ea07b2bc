#!/usr/bin/env bash
# Opens exports in the tools that read them, and checks the engine loaders. `.ci/run` calls it.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/common.sh

need tmxrasterizer tiled
need_engines
python3 -c "import ensurepip" 2>/dev/null || install_packages python3-venv
tools=${CARGO_TARGET_DIR:-$PWD/target}/ci-tools
[ -d "$tools/python" ] || python3 -m venv "$tools/python"
"$tools/python/bin/pip" install -q gdtoolkit==4.5.0 pytmx==3.32 pytiled-parser==2.2.9
cp .ci/engines/package.json "$tools"
npm install --prefix "$tools" --no-audit --no-fund --no-package-lock --loglevel error

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r .ci/engines/. examples/web "$work"
ln -s "$tools/node_modules" "$work/node_modules"

build_programs
PATH=$(realpath "${CARGO_TARGET_DIR:-target}/debug"):$PATH
awkward() {
    locogen export level locolib/tests/exports/awkward.ron --level '../<Level> "1"' --seed 1 "$@"
}
locogen new "$work/sample.ron"
# Outlines, which have a margin. A tile map fills its picture, and has a step of its own.
locogen export project "$work/sample.ron" --seeds 0..1 --format gltf,glb,tmx --no-tiles --pixels-per-unit 2 --out "$work/sample"

step "Tiled"
awkward --pixels-per-unit 8 --out "$work/awkward.tmx"
export QT_QPA_PLATFORM=offscreen XDG_RUNTIME_DIR=$work XDG_CONFIG_HOME=$work XDG_DATA_HOME=$work
for map in "$work"/awkward.tmx "$work"/sample/*.tmx; do
    tmxrasterizer "$map" "$map.png"
    tiled --export-map json "$map" "$map.json"
done

step "Tile maps, as Tiled draws them and the loaders of pygame and Arcade read them"
need compare imagemagick
cp "$work/sample.ron" "$work/turned.ron"
locogen import rooms --into "$work/turned.ron" --rotate
mkdir "$work/maps"
for format in png:png tmx:tmx tmj:tmj tscn3:tscn; do
    locogen export level "$work/turned.ron" --level crypt --seed 2 --format "${format%:*}" --out "$work/maps/crypt.${format#*:}"
done
for map in "$work"/maps/crypt.tm[xj]; do
    tmxrasterizer --no-smoothing --hide-layer outlines --hide-layer things "$map" "$map.png"
    # Only the lever and the chest may differ, which are objects.
    [ "$(compare -metric AE "$map.png" "$work/maps/crypt.png" null: 2>&1)" -lt 200 ]
    "$tools/python/bin/python" -c 'import pathlib, pytiled_parser as p, sys; p.parse_map(pathlib.Path(sys.argv[1]))' "$map"
done
"$tools/python/bin/python" -c 'import pytmx, sys; pytmx.TiledMap(sys.argv[1])' "$work/maps/crypt.tmx"

step "Godot"
mkdir "$work/rooms"
cp examples/godot3/loco_loader.gd "$work"
touch "$work/project.godot"
for root in 2d:Node2D 3d:Spatial; do
    preset=godot-${root%:*}
    awkward --preset "$preset" --pixels-per-unit 8 --format tscn3 --out "$work/level.tscn"
    awkward --preset "$preset" --pixels-per-unit 8 --out "$work/$preset.json"
    printf '[gd_scene format=2]\n[node name="Room" type="%s"]\n' "${root#*:}" >"$work/rooms/it's here.tscn"
    PRESET=$preset godot_prints "^$preset holds" "$work" --script check.gd
done
godot_prints "^the tiles hold" "$work" --script tiles.gd
with_samples .ci/samples/game4.gd >"$work/game_4.gd"
"$tools/python/bin/gdlint" "$work/game_4.gd" examples/godot3 locolib/godot/{addons,demo} .ci/engines .ci/samples

step "Unity's data classes"
awkward --preset unity-3d --out "$work/unity.json"
mcs -warnaserror -r:System.Web.Extensions -out:"$work/check.exe" locolib/unity/Runtime/LocoScene.cs .ci/engines/Check.cs
mono "$work/check.exe" "$work/unity.json"

step "The glTF validator, what Tiled read, and the web page"
awkward --out "$work/awkward.gltf"
awkward --out "$work/awkward.glb"
with_samples .ci/samples/game.js >"$work/web/game.js"
(
    cd "$work"
    node_modules/.bin/biome lint --error-on-warnings check.js web
    node_modules/.bin/tsc --project tsconfig.json
    node --test check.js
)
