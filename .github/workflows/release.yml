name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The container's old glibc, and not the runner's, decides which systems the programs run on.
          - { os: ubuntu-latest, container: "rust:1-bullseye", target: x86_64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable && rustup default stable && rustup target add "$TARGET"
      - name: Check that seeds give the pinned levels on this system
        run: cargo test --locked -p locolib --test levels determinism
      - run: cargo build --locked --release --target "$TARGET" -p locoedit -p locogen -p locolib-ffi
      - run: cargo build --locked --release --target "$TARGET" --manifest-path locolib/godot/Cargo.toml --target-dir target/godot
      - name: Check that the library names no path of this machine
        if: runner.os == 'macOS'
        run: otool -D "target/$TARGET/release/libloco.dylib" | grep -x @rpath/libloco.dylib
      - name: Pack
        run: |
          folder=locolib-$TARGET
          mkdir -p "$folder"
          find "target/$TARGET/release" -maxdepth 1 -type f -name '*loco*' ! -name '*.d' ! -name '*.rlib' ! -name '*.pdb' \
            -exec cp {} "$folder" \;
          cp -r README.md CHANGELOG.md LICENSE-* docs examples schemas locolib/ffi/include "$folder"
          cp -r locolib/unity "$folder"
          tar -czf "$folder.tar.gz" "$folder"
          mkdir -p "native/$TARGET"
          find "target/$TARGET/release" "target/godot/$TARGET/release" -maxdepth 1 \
            \( -name '*.so' -o -name '*.dylib' -o -name '*.dll' \) -exec cp {} "native/$TARGET" \;
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.target }}
          path: locolib-*.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: native-${{ matrix.target }}
          path: native

  packages:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/download-artifact@v4
        with:
          pattern: native-*
          path: native
          merge-multiple: true
      - run: rustup update --no-self-update stable && rustup default stable && rustup target add wasm32-unknown-unknown
      - run: mkdir packed
      - name: Unity and Godot
        run: .ci/pack.sh native packed
      - name: npm
        working-directory: locolib/web
        run: npm ci && npm pack --pack-destination ../../packed
      # The plug-in's crate can be packaged only once locolib is in a registry, so games take it from the tag.
      - name: Bevy, with its demo
        run: cargo build --manifest-path locolib/bevy/demo/Cargo.toml
      - uses: actions/upload-artifact@v4
        with:
          name: release-packages
          path: packed

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: packages
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md." locolib-*
        env:
          GH_TOKEN: ${{ github.token }}
