#!/usr/bin/env bash
# pack.sh NATIVE OUT: packs the Unity package and the Godot add-on into OUT.
# NATIVE has a folder for each of Rust's target triples, with that system's two shared libraries.
set -euo pipefail
native=$(realpath "$1")
out=$(realpath "$2")
cd "$(dirname "$0")/.."

version=$(sed -n 's/^ *"version": "\(.*\)",$/\1/p' locolib/unity/package.json)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unity=$scratch/package
godot=$scratch/addons/locolib
cp -r locolib/unity "$unity"
cp -r locolib/godot/addons "$scratch"
cp LICENSE-* "$godot"

# meta FILE: writes FILE.meta, with an id that every release keeps and the lines on standard input.
meta() {
    { printf 'fileFormatVersion: 2\nguid: %s\n' "$(md5sum <<<"locolib/${1#"$unity"}" | cut -c -32)"; cat; } >"$1.meta"
}

for licence in LICENSE-*; do
    cp "$licence" "$unity"
    meta "$unity/$licence" </dev/null
done
mkdir "$unity/Plugins"
meta "$unity/Plugins" <<<"folderAsset: yes"
for folder in "$native"/*; do
    triple=$(basename "$folder")
    case $triple in
        x86_64-*-linux-*) read -r library os player cpu <<<"libloco.so Linux Linux64 x86_64" ;;
        x86_64-*-windows-*) read -r library os player cpu <<<"loco.dll Windows Win64 x86_64" ;;
        x86_64-apple-darwin) read -r library os player cpu <<<"libloco.dylib OSX OSXUniversal x86_64" ;;
        aarch64-apple-darwin) read -r library os player cpu <<<"libloco.dylib OSX OSXUniversal ARM64" ;;
        *) echo "error: no platform of Unity is known for $triple" >&2; exit 1 ;;
    esac
    mkdir -p "$godot/bin/$triple" "$unity/Plugins/$triple"
    cp "$folder/${library/loco/loco_godot}" "$godot/bin/$triple"
    cp "$folder/$library" "$unity/Plugins/$triple"
    meta "$unity/Plugins/$triple" <<<"folderAsset: yes"
    meta "$unity/Plugins/$triple/$library" <<END
PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: $cpu
        DefaultValueInitialized: true
        OS: $os
  - first:
      Standalone: $player
    second:
      enabled: 1
      settings:
        CPU: $cpu
END
done

cd "$scratch"
tar -czf "$out/locolib-unity-$version.tgz" package
python3 -m zipfile --create "$out/locolib-godot-$version.zip" addons
