# shellcheck shell=bash
# Uses a release archive of HEAD as a stranger would, outside the checkout.
source scripts/lib/common.sh

need_to_build "${DEMO_PACKAGES[@]}" g++ cmake git xz-utils binutils
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
prefix=$work/prefix
scenes=$prefix/share/retick/scenes
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig LD_LIBRARY_PATH=$prefix/lib

make_archive() {
    say "Making the archive"
    quietly git clone "file://$root" clone
    quietly meson setup clone-build clone --wrap-mode=nodownload
    quietly meson dist -C clone-build --no-tests
    mkdir source
    tar -xf clone-build/meson-dist/retick-*.tar.xz -C source --strip-components=1
    diff --recursive --exclude=.git clone source || die "the archive differs from a clone"
}

install_archive() {
    say "Installing it"
    quietly meson setup build source --prefix="$prefix" --libdir=lib --wrap-mode=nodownload \
        -Ddefault_library=both -Ddebug=false -Dtests=disabled -Dexamples=false -Dbullet=disabled
    quietly meson install -C build
    quietly "$prefix/bin/retick" verify "$scenes/party.scene" --depth 0 \
        --against source/tests/golden/traces/party.trace
    quietly "$prefix/bin/retick-demo" --headless
}

check_headers() {
    say "Compiling each header alone"
    local header flags=(-Wall -Wextra -pedantic -Werror -fsyntax-only "-I$prefix/include")
    for header in "$prefix"/include/retick/*.h; do
        printf '#include <retick/%s>\nint main(void);\n' "${header##*/}" >alone.c
        gcc -x c -std=c99 "${flags[@]}" alone.c
        g++ -x c++ -std=c++11 "${flags[@]}" alone.c
    done
}

check_symbols() {
    say "Comparing the exported symbols with the declared ones"
    local library
    for library in "$prefix"/lib/libretick*.so; do
        objdump -p "$library" | grep "SONAME  *${library##*/}\.[0-9]" >/dev/null ||
            die "$library has no soname"
        nm --dynamic --defined-only --format=just-symbols "$library"
    done | sort >exported
    cat "$prefix"/include/retick/*.h | tr '\n' ' ' |
        grep -oP 'RTK_API [^(;#]*?\K\brtk_\w+(?=\()' | sort >declared
    diff declared exported || die "the lines above are only declared (<) or only exported (>)"
    if objdump -p "$prefix/lib/libretick.so" | grep -E 'NEEDED.*(enet|sodium)'; then
        die "the core needs a network library"
    fi
}

expect_golden_hash() {
    "$1" "$scenes/tower.scene" | diff - source/tests/golden/consumer.hash ||
        die "$1 does not give the golden hash"
}

# shellcheck disable=SC2046 # pkg-config gives lists of words
use_pkg_config() {
    say "Using it through pkg-config"
    cc consumer/main.c $(pkg-config --cflags --libs retick) -o shared
    cc consumer/main.c $(pkg-config --cflags --libs --static retick) -static -o static
    cc consumer/transports.c $(pkg-config --cflags --libs retick-enet retick-secure) -o transports
    expect_golden_hash ./shared
    expect_golden_hash ./static
    ./transports
}

use_cmake() {
    say "Using it through CMake"
    local static
    for static in OFF ON; do
        quietly cmake -S consumer -B cmake-$static -G Ninja -DCMAKE_PREFIX_PATH="$prefix" \
            -Dretick_USE_STATIC_LIBS=$static
        quietly cmake --build cmake-$static
        expect_golden_hash cmake-$static/consumer
        cmake-$static/transports
    done
}

use_subproject() {
    say "Using a clone as a Meson subproject"
    mkdir consumer/subprojects
    mv clone consumer/subprojects/retick
    quietly meson setup meson consumer --force-fallback-for=retick --wrap-mode=nodownload \
        --buildtype=plain
    quietly ninja -C meson consumer
    expect_golden_hash meson/consumer
}

cd "$work" || exit 1
make_archive
install_archive
check_headers
check_symbols
cp -R source/tests/packaging/consumer .
use_pkg_config
use_cmake
use_subproject
say "The package works"
