# shellcheck shell=bash
# What the CI scripts share.

common=$(realpath "${BASH_SOURCE[0]}")

step() {
    printf '\n== %s (at %d s)\n' "$1" "$SECONDS"
}

install_packages() {
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    # Scripts that run side by side take turns, by a lock on this file.
    (
        flock 9
        "${as_root[@]}" apt-get update -qq
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@"
    ) 9<"$common"
}

# need COMMAND PACKAGE...: installs the Debian packages unless the command is there.
need() {
    command -v "$1" >/dev/null || install_packages "${@:2}"
}

# The libraries, programs and examples, with the features that the tests have, so that nothing is built twice.
build_programs() {
    cargo build --locked --workspace --lib --bins --examples
}

# Godot 3, Mono and Node.
need_engines() {
    need godot3-server godot3-server
    need mcs mono-mcs
    [ -e /usr/lib/mono/4.5/System.Web.Extensions.dll ] || install_packages libmono-system-web-extensions4.0-cil
    need npm npm
}

# godot_prints PATTERN FOLDER ARGUMENT...
# Godot exits with 0 after a parse error and hangs after a script error, so only what it prints counts.
godot_prints() {
    timeout 60 godot3-server --path "${@:2}" >"$2/godot.log" 2>&1 || true
    grep "$1" "$2/godot.log" || { cat "$2/godot.log"; exit 1; }
}

# install_from_conda FOLDER OTHER_WAY PACKAGE...: for what Debian lacks.
install_from_conda() {
    command -v micromamba >/dev/null || { echo "error: this needs $2, or else micromamba." >&2; exit 1; }
    micromamba create --yes --prefix "$1" --channel conda-forge "${@:3}" >/dev/null
}
