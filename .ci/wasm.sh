#!/usr/bin/env bash
# The npm package, installed from its packed file, gives the native bytes in Node, and shows a level in Chromium.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/common.sh

need npm npm
need chromium chromium

root=$PWD
triple=wasm32-unknown-unknown
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
game=$(mktemp -d)
trap 'rm -rf "$game"' EXIT

build_programs
PATH=$target/debug:$PATH

if [ ! -d "$(rustc --print target-libdir --target "$triple")" ]; then
    version=1.96.0
    toolchain=$target/wasm-rust-$version
    # Without the dependencies, which are a C toolchain: this system's serves.
    [ -x "$toolchain/bin/cargo" ] || install_from_conda "$toolchain" "\`rustup target add $triple\`" --no-deps \
        "rust=$version" "rust-std-$triple=$version" "rust-std-$(rustc --print host-tuple)=$version"
    PATH=$toolchain/bin:$PATH
fi
export CARGO_TARGET_DIR=$target/wasm

# Both at once, so that they share one build of the library.
cargo build --locked -p locolib-ffi -p locolib-web --target "$triple" --profile web-test
node --eval '
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync(process.argv[1])), {});
    assert(exports.loco_abi() > 0 && exports.loco_alloc(8) > 0)' "$CARGO_TARGET_DIR/$triple/web-test/loco.wasm"

cd locolib/web
quietly=(--no-audit --no-fund --loglevel error)
npm ci "${quietly[@]}"
LOCO_PROFILE=web-test npm pack --pack-destination "$game" "${quietly[@]}"

# A game of its own, with the tools of the package.
cp -r test/. demo "$game"
mkdir "$game/manual"
with_samples "$root/.ci/samples/three.js" >"$game/manual/main.js"
with_samples "$root/.ci/samples/three.html" >"$game/manual/index.html"
with_samples "$root/.ci/samples/package.js" >"$game/manual.test.js"
node --print 'JSON.stringify({ type: "module", devDependencies: require("./package.json").devDependencies })' >"$game/package.json"
cd "$game"
npm install "${quietly[@]}" ./locolib-*.tgz
for folder in . demo manual; do locogen new "$folder/game.ron"; done

node_modules/.bin/biome lint --error-on-warnings ./*.js demo manual "$root"/locolib/web/{build.js,js}
cp "$root/locolib/web/build.js" .
node_modules/.bin/tsc --project tsconfig.json
node --test --test-reporter spec ./*.test.js
