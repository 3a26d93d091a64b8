# shellcheck shell=bash
# What the scripts share: installing packages and keeping a build folder current.
# The caller sets $root. All of it reports on stderr and leaves stdin alone.
: "${root:?}"

readonly package_database=/var/lib/dpkg/status

die() {
    echo "${0##*/}: $*" >&2
    hand_back
    exit 2
}

# locked PATH COMMAND...: runs the command while no other script holds PATH.
locked() {
    { flock 9 && "${@:2}" 9<&-; } 9<"$1" </dev/null >&2
}

# missing_packages LIST...: those of tools/packages/LIST that are not installed.
missing_packages() {
    comm -23 <(cd "$root/tools/packages" && grep -hv '^#' "$@" | sort -u) \
        <(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p' | sort -u)
}

install_missing() {
    local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    echo "Installing ${missing[*]}"
    # One source that cannot be reached fails the update, though the rest may be enough.
    "${apt[@]}" update || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" ||
        echo "Going on without them. As root: apt-get install ${missing[*]}"
}

# need_packages LIST...: elsewhere than on Debian and its kin, Meson names what it lacks.
need_packages() {
    if [[ -f $package_database ]]; then
        locked "$root/tools/packages" install_missing "$@"
    fi
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        echo "$output" >&2
        return 1
    }
}

# configure DIR [MESON OPTION]...: sets DIR up, again if the options or the packages have changed.
configure() {
    local dir=$1 options=("${@:2}" ${KARAT_WERROR:+-Dwerror=true}) again=()
    local record=$dir/.configured wanted="$root"$'\n'"${options[*]}"
    if [[ -f $dir/build.ninja ]]; then
        again=(--reconfigure)
        if [[ -f $record && $(head -n 1 "$record") != "$root" ]]; then
            # The project has moved, and Meson's paths are absolute.
            rm -r "$dir/build.ninja" "$dir/meson-private"
            again=()
        elif [[ -f $record && $(<"$record") == "$wanted" && ! $package_database -nt $record ]]; then
            return 0
        fi
    fi
    quietly meson setup "${again[@]}" "${options[@]}" "$dir" "$root" && echo "$wanted" >"$record"
}

configure_and_compile() {
    local dir=$1 targets
    read -ra targets <<<"$2"
    configure "$dir" "${@:3}" || return
    if [[ -t 2 ]]; then
        ninja -C "$dir" "${targets[@]}"
    else
        quietly ninja -C "$dir" "${targets[@]}" 2>&1 | sed '/^\[[0-9]*\/[0-9]*\] /d'
    fi
}

# build DIR 'TARGET...' [MESON OPTION]...
build() {
    [[ -d $1 ]] || echo "Building in $1" >&2
    mkdir -p "$1" && locked "$1" configure_and_compile "$@"
}

# cross_build NAME DIR [MESON OPTION]...: builds all with tools/cross/NAME.ini.
cross_build() (
    # Flags meant for the host's compiler would break this one.
    unset CC CFLAGS CPPFLAGS LDFLAGS
    build "$2" all --cross-file "$root/tools/cross/$1.ini" "${@:3}"
)

# After sudo, the project's owner must still be able to build in it.
hand_back() {
    if [[ $EUID == 0 && ${SUDO_UID-} && -d $root/build ]]; then
        chown -R --reference="$root" "$root/build"
    fi
}
