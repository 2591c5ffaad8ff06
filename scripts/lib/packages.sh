# shellcheck shell=bash
# Installs missing packages on Debian and Ubuntu, and names them elsewhere.

# What other systems call a Debian package. A dash means that they need none: Meson fetches
# libfixmath for itself, ccache only saves time, and the importer is left out without its libraries.
OTHER_NAMES='
Debian          Homebrew  dnf                  pacman           MSYS2
gcc             -         gcc                  gcc              gcc
g++             -         gcc-c++              gcc              gcc
libc6-dev       -         glibc-devel          -                -
meson           meson     meson                meson            meson
ninja-build     ninja     ninja-build          ninja            ninja
pkg-config      pkgconf   pkgconf              pkgconf          pkgconf
ccache          -         -                    -                -
libfixmath-dev  -         -                    -                -
libxxhash-dev   xxhash    xxhash-devel         xxhash           xxhash
libenet-dev     enet      enet-devel           enet             enet
libsodium-dev   libsodium libsodium-devel      libsodium        libsodium
libcjson-dev    cjson     cjson-devel          cjson            cjson
libutf8proc-dev utf8proc  utf8proc-devel       libutf8proc      libutf8proc
check           check     check-devel          check            check
libnice-dev     libnice   libnice-devel        libnice          libnice
libusrsctp-dev  libusrsctp usrsctp-devel       libusrsctp       usrsctp
libssl-dev      openssl   openssl-devel        openssl          openssl
openssl         openssl   openssl              openssl          openssl
libglib2.0-dev  glib      glib2-devel          glib2            glib2
libwebsockets-dev libwebsockets libwebsockets-devel libwebsockets libwebsockets
libuv1-dev      libuv     libuv-devel          libuv            -
libqhull-dev    qhull     qhull-devel          qhull            qhull
libsdl2-dev     sdl2      SDL2-devel           sdl2             SDL2
libgl-dev       -         mesa-libGL-devel     libglvnd         -
libgl1-mesa-dri -         mesa-dri-drivers     mesa             -
libepoxy-dev    libepoxy  libepoxy-devel       libepoxy         libepoxy
libcglm-dev     cglm      cglm-devel           cglm             cglm
libfreetype-dev freetype  freetype-devel       freetype2        freetype
libpng-dev      libpng    libpng-devel         libpng           libpng
xvfb            -         xorg-x11-server-Xvfb xorg-server-xvfb -
xdotool         -         xdotool              xdotool          -
abigail-tools   -         libabigail           libabigail       -
mono-mcs        mono      mono-core            mono             -
mono-runtime    -         -                    -                -
libbullet-dev   bullet    bullet-devel         bullet           bullet
libtinygltf-dev -         -                    -                -
libtinyobjloader-dev -    -                    -                -
'

IMPORTER_PACKAGES=(g++ libtinygltf-dev libtinyobjloader-dev)
WEBRTC_PACKAGES=(libnice-dev libusrsctp-dev libssl-dev libglib2.0-dev libwebsockets-dev libuv1-dev)
DEMO_PACKAGES=(libsdl2-dev libgl-dev libgl1-mesa-dri libepoxy-dev libcglm-dev libfreetype-dev
    libpng-dev "${IMPORTER_PACKAGES[@]}" "${WEBRTC_PACKAGES[@]}")
# shellcheck disable=SC2034 # the scripts that source this one use it
TEST_PACKAGES=(check libqhull-dev openssl xvfb xdotool "${DEMO_PACKAGES[@]}")

as_root() {
    if [[ $EUID == 0 ]]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        die "there is no sudo here, so run this as root and try again: $*"
    fi
}

is_installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

is_offered() {
    [[ -n $(apt-cache madison "$1" 2>/dev/null) ]]
}

install_with_apt() {
    local package missing=()
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    # Commands that run side by side take turns, because apt-get update does not wait for another.
    mkdir -p "$RETICK_CACHE"
    {
        flock 9 # Linux only, as apt is
        install_what_is_offered "${missing[@]}" 9>&-
    } 9>"$RETICK_CACHE/apt.lock"
}

install_what_is_offered() {
    local package offered=()
    say "Installing what is missing: $*"
    quietly as_root apt-get update || say "The package lists could not all be refreshed"
    for package; do
        if is_offered "$package"; then
            offered+=("$package")
        else
            say "This release has no package $package; going on without it"
        fi
    done
    ((${#offered[@]} > 0)) || return 0
    quietly as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends -o DPkg::Lock::Timeout=300 "${offered[@]}"
}

# names_in COLUMN PREFIX PACKAGES
names_in() {
    local column=$1 prefix=$2 package name
    for package in "${@:3}"; do
        name=$(awk -v p="$package" -v c="$column" '$1 == p { print $c }' <<<"$OTHER_NAMES")
        [[ $name == - ]] || printf ' %s' "$prefix${name:-$package}"
    done
}

name_packages() {
    cat >&2 <<TEXT
== This needs the packages below. Install any that you lack:
   Homebrew  brew install$(names_in 2 '' "$@")
   dnf       sudo dnf install$(names_in 3 '' "$@")
   pacman    sudo pacman -S --needed$(names_in 4 '' "$@")
   MSYS2     pacman -S --needed$(names_in 5 mingw-w64-ucrt-x86_64- "$@")
TEXT
}

# need DEBIAN_PACKAGES
need() {
    if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
        install_with_apt "$@"
    else
        name_packages "$@"
    fi
}

# The same, and what every build needs.
need_to_build() {
    need gcc libc6-dev meson ninja-build pkg-config libfixmath-dev libxxhash-dev \
        libenet-dev libsodium-dev libcjson-dev libutf8proc-dev ccache "$@"
    command -v meson >/dev/null || die "Meson is not installed"
}

# Debian's package also starts a relay that is open to anyone. The tests run their own.
need_coturn() {
    command -v turnserver >/dev/null && return
    need coturn
    if [[ -d /run/systemd/system ]] && is_installed coturn; then
        quietly as_root systemctl disable --now coturn
    fi
}

# from_conda PACKAGE=VERSION PROGRAM_IN_THE_PACKAGE
# Prints the path of a program that Debian lacks. It comes from conda-forge, and is kept in the
# cache. Without micromamba, the user's own is taken.
from_conda() {
    local prefix=$RETICK_CACHE/conda/${1/=/-}
    if ! command -v micromamba >/dev/null; then
        command -v "${2##*/}" || die "this needs ${1/=/ }: install it, or install micromamba"
        return
    fi
    if [[ ! -f $prefix/installed ]]; then
        say "Installing ${1/=/ } from conda-forge"
        rm -rf "$prefix"
        quietly micromamba create --yes --prefix "$prefix" --override-channels \
            --channel conda-forge "$1" || die "${1/=/ } could not be installed"
        touch "$prefix/installed"
    fi
    echo "$prefix/$2"
}
