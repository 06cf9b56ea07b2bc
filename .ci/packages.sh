#!/usr/bin/env bash
# The Bevy plug-in in a headless app, the Godot add-on against Godot's API, and how releases are packed.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/common.sh

need python3 python3

target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

step "The README's commands build neither engine"
if grep -E '^name = "(bevy|godot|gdextension)' Cargo.lock; then exit 1; fi

for crate in bevy bevy/demo godot web/bindgen; do
    cargo fmt --check --manifest-path "locolib/$crate/Cargo.toml"
done

step "Bevy"
# Clippy lints as it builds, which saves checking all of Bevy a second time.
RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings \
    cargo test --locked --manifest-path locolib/bevy/Cargo.toml --target-dir "$target/engines"

step "Godot 4"
cargo clippy --locked --manifest-path locolib/godot/Cargo.toml --target-dir "$target/engines" -- -D warnings

step "The release"
if ! command -v actionlint >/dev/null; then
    [ -x "$target/actionlint/bin/actionlint" ] || install_from_conda "$target/actionlint" actionlint actionlint
    PATH=$PATH:$target/actionlint/bin
fi
actionlint .github/workflows/*.yml

# Empty files stand for each system's libraries, under the names that cargo gives them.
for system in x86_64-unknown-linux-gnu:lib:so {aarch64,x86_64}-apple-darwin:lib:dylib x86_64-pc-windows-msvc::dll; do
    IFS=: read -r triple prefix extension <<<"$system"
    grep -q "target: $triple " .github/workflows/release.yml
    mkdir -p "$scratch/native/$triple"
    touch "$scratch/native/$triple/$prefix"{loco,loco_godot}".$extension"
done
.ci/pack.sh "$scratch/native" "$scratch"
tar -tzf "$scratch"/locolib-unity-*.tgz | grep -c '^package/Plugins/.*/.*loco\..*\.meta$' | grep -x 4
python3 -m zipfile --extract "$scratch"/locolib-godot-*.zip "$scratch/game"
cd "$scratch/game/addons/locolib"
grep -o 'bin/[^"]*' locolib.gdextension | xargs ls
