# shellcheck shell=bash
# For tests that are scripts. Meson gives them $SOURCE and $BUILD; they run in a scratch folder.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAIL $*" >&2
    exit 1
}

# need WHAT COMMAND...: skips the test if the command fails; under CI, fails it.
need() {
    "${@:2}" >/dev/null 2>&1 && return
    [[ -z ${CI-} ]] || fail "$1 is missing, and CI skips nothing"
    echo "$1 is missing" >&2
    exit 77
}

need_program() {
    need "$1" command -v "$1"
}

need_cortex_m() {
    need_program qemu-system-arm
    need "the runner firmware" test -f "$BUILD/cli/karat-runner-cortex-m4.elf"
}

# Sets $PREFIX, unless it is given, to a copy of this build as installed, and puts it on the paths.
use_installed() {
    if [[ -z ${PREFIX-} ]]; then
        meson install -C "$BUILD" --no-rebuild --quiet --destdir "$scratch/installed"
        PREFIX=$(dirname "$(find "$scratch/installed" -type d -name bin)")
    fi
    PKG_CONFIG_PATH=$(find "$PREFIX" -name pkgconfig -not -path "$PREFIX/lib/cortex-*")
    export PKG_CONFIG_PATH PATH=$PREFIX/bin:$PATH LD_LIBRARY_PATH=${PKG_CONFIG_PATH%/*}
}
