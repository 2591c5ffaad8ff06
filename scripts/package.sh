# shellcheck shell=bash
# Uses HEAD as a stranger would, outside the checkout: from a release archive, and from a git URL.
# Linux only.
source scripts/lib/common.sh
source tests/packaging/inspect.sh

need_to_build "${DEMO_PACKAGES[@]}" g++ cmake git xz-utils binutils groff-base xvfb xauth
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The same files are compiled in many places below. ccache can tell, given relative paths and
# leave to run the preprocessor.
export CCACHE_BASEDIR=$work CCACHE_NOHASHDIR=1
unset CCACHE_DEPEND

make_archive() {
    say "Making the archive"
    quietly git clone "file://$root" clone
    quietly meson setup clone-build clone --wrap-mode=nodownload -Dtests=disabled -Ddemo=disabled \
        -Dtools=false
    quietly meson dist -C clone-build --no-tests
    mv clone-build/meson-dist/retick-*.tar.xz retick.tar.xz
    unpack_archive unpacked
    diff --recursive --exclude=.git clone unpacked || die "the archive differs from a clone"
}

# Each origin has two functions: one puts the source in a folder, and one writes a wrap.

unpack_archive() {
    mkdir "$1"
    tar -xf "$work/retick.tar.xz" -C "$1" --strip-components=1
}

wrap_archive() {
    echo "[wrap-file]"
    echo "directory = $(tar -tf "$work/retick.tar.xz" | sed -n '1s|/.*||p')"
    echo "source_url = file://$work/retick.tar.xz"
    echo "source_filename = retick.tar.xz"
    echo "source_hash = $(sha256sum "$work/retick.tar.xz" | cut -d' ' -f1)"
}

unpack_git() {
    quietly git clone "file://$work/clone" "$1"
}

wrap_git() {
    echo "[wrap-git]"
    echo "url = file://$work/clone"
    echo "revision = HEAD"
}

# install_from ORIGIN [MESON OPTIONS]
# The source is then deleted, so that nothing that was installed can lean on it.
install_from() {
    "unpack_$1" source
    local prefix=$PWD/prefix
    (cd source && configure build --prefix="$prefix" --libdir=lib --wrap-mode=nodownload \
        -Dtests=disabled -Dexamples=false -Dbullet=disabled "${@:2}")
    quietly meson install -C source/build
    rm -rf source
}

run_installed_programs() {
    local scenes=prefix/share/retick/scenes
    quietly prefix/bin/retick verify $scenes/party.scene --depth 0 \
        --against "$work/clone/tests/golden/traces/party.trace"
    quietly prefix/bin/retick run $scenes/city.scene --frames 1
    XDG_DATA_HOME=$PWD/data SDL_AUDIODRIVER=dummy quietly timeout 120 xvfb-run --auto-servernum \
        prefix/bin/retick-demo --gallery ragdoll --once --simple --width 320 --height 180 \
        --frames 2 --screenshot gallery.png
    [[ -s gallery.png ]] || die "the installed demo drew nothing"
}

expect_golden_hash() {
    "$1" prefix/share/retick/scenes/tower.scene | diff - "$work/clone/tests/golden/consumer.hash" ||
        die "$1 does not give the golden hash"
}

# expect_line PATTERN FILE
expect_line() {
    grep -qE "$1" "$2" || die "no line matches '$1' in:"$'\n'"$(cat "$2")"
}

# shellcheck disable=SC2046 # pkg-config gives lists of words
use_pkg_config() {
    cc consumer/main.c $(pkg-config --cflags --libs retick) -o shared
    cc consumer/main.c $(pkg-config --cflags --libs --static retick) -static -o static
    cc consumer/transports.c $(pkg-config --cflags --libs retick-{enet,secure,webrtc}) -o transports
    expect_golden_hash ./shared
    expect_golden_hash ./static
    ./transports
}

use_cmake() {
    local static
    for static in OFF ON; do
        quietly cmake -S consumer -B cmake-$static -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix" \
            -Dretick_USE_STATIC_LIBS=$static
        quietly cmake --build cmake-$static
        expect_golden_hash cmake-$static/consumer
        cmake-$static/transports
    done
}

# use_subproject ORIGIN
use_subproject() {
    mkdir consumer/subprojects
    "wrap_$1" >consumer/subprojects/retick.wrap
    quietly meson setup meson consumer --force-fallback-for=retick --buildtype=plain
    quietly ninja -C meson consumer transports
    expect_golden_hash meson/consumer
    meson/transports
}

# Moves to a new folder, with a consumer in it and an empty prefix.
enter() {
    mkdir "$work/$1"
    cd "$work/$1" || exit 1
    cp -R "$work/clone/tests/packaging/consumer" .
    export PKG_CONFIG_PATH=$PWD/prefix/lib/pkgconfig LD_LIBRARY_PATH=$PWD/prefix/lib
}

try_origin() {
    enter "$1"
    say "From $1: installing, and running the command and the demo"
    install_from "$1" -Ddemo=enabled
    run_installed_programs
    say "From $1: building a consumer with pkg-config, with CMake and with a Meson subproject"
    use_pkg_config
    use_cmake
    use_subproject "$1"
}

# shellcheck disable=SC2046 # pkg-config gives lists of words
try_later_headers() {
    say "Running the library under the headers of a later version"
    mkdir -p later/retick
    sed -E 's/(define RTK_VERSION_MINOR) .*/\1 999/' prefix/include/retick/version.h \
        >later/retick/version.h
    cc -Ilater consumer/main.c $(pkg-config --cflags --libs retick) -o mismatched
    ./mismatched prefix/share/retick/scenes/tower.scene 2>log && die "the versions went unnoticed"
    expect_line 'headers.*version' log
}

# Meson finds every optional dependency through pkg-config or CMake.
try_without_optional_packages() {
    say "Building with no optional dependency"
    enter optional
    unpack_archive source
    cd source || exit 1
    PKG_CONFIG_LIBDIR=$PWD/none CMAKE=false configure build
    local part
    for part in enet:libenet-dev sodium:libsodium-dev demo:libsdl2-dev tests:check \
        tools:libcjson-dev importer:libtinygltf-dev bullet:libbullet-dev webrtc:libnice-dev; do
        expect_line "^ +${part%:*} *: off, as it needs .*${part#*:}" build/meson-logs/meson-log.txt
    done

    say "Building the command with only its own"
    mkdir only
    cp "$(pkg-config --variable=pcfiledir libcjson)"/lib{cjson,utf8proc}.pc only
    PKG_CONFIG_LIBDIR=$PWD/only CMAKE=false configure build-command
    compile build-command tools/retick
    quietly build-command/tools/retick netsim scenes/chain.scene --frames 60
}

# shellcheck disable=SC2046 # pkg-config gives lists of words
try_core_alone() {
    say "Installing the core alone, with only a C compiler"
    enter core
    PKG_CONFIG=false CMAKE=false CXX=false install_from archive -Ddefault_library=static \
        -Ddemo=disabled -Dtools=false -Denet=disabled -Dsodium=disabled -Dwebrtc=disabled
    if find prefix | grep -E '/bin|enet|secure|webrtc|\.so'; then
        die "the files above are not of the static core"
    fi
    cc consumer/main.c $(pkg-config --cflags --libs retick) -o static
    expect_golden_hash ./static
}

# try_without_required HEADER PACKAGE
# The compiler is given a copy of /usr/include, made of links, that lacks the header.
try_without_required() {
    say "Configuring without $2"
    enter "$2"
    mkdir include
    ln -s /usr/include/* include
    rm "include/$1"
    local folder search=-nostdinc
    for folder in "$(cc -print-file-name=include)" "$PWD/include"{,"/$(cc -print-multiarch)"}; do
        search+=" -isystem$folder"
    done
    CFLAGS=$search meson setup build ../unpacked --wrap-mode=nodownload >log &&
        die "the missing $2 went unnoticed"
    expect_line "ERROR: .*install the package $2" log
}

follow_guide() {
    say "Following docs/getting-started.md"
    enter guide
    unpack_git source
    mkdir home tools
    ln -s /bin/true tools/sudo # what it would install is here already
    local cache
    cache=$(ccache --get-config cache_dir 2>/dev/null) || true
    cd source || exit 1
    # Unoptimised, the library builds in a fraction of the time.
    CFLAGS='-O0 -g0' CCACHE_DIR=$cache HOME=$work/guide/home PATH=$work/guide/tools:$PATH \
        quietly tests/packaging/follow_guide.sh
}

cd "$work" || exit 1
make_archive
try_origin archive
try_origin git
check_headers prefix
check_libraries prefix
check_man_page prefix
try_later_headers
try_without_optional_packages
try_core_alone
try_without_required libfixmath libfixmath-dev
try_without_required xxhash.h libxxhash-dev
follow_guide
say "The package works"
