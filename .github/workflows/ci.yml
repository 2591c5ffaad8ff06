name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  debian:
    name: Every check, and the emulated platforms
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - name: Install git
        run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates git
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/ccache
            ~/.cache/retick
          key: debian-${{ github.sha }}
          restore-keys: debian-
      - run: .ci/run

  macos:
    name: macOS
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: >-
          brew install meson ninja pkgconf xxhash enet libsodium cjson utf8proc check sdl2 libepoxy
          cglm freetype libpng
      - run: ./dev test
      - run: ./dev docs
      - name: Look for races on a processor that reorders more than x86 does
        run: ./dev races

  msvc:
    name: Windows with MSVC
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - run: pip install meson ninja
      - name: Install the command's libraries
        shell: bash
        run: |
          vcpkg install cjson getopt pkgconf utf8proc --triplet x64-windows
          prefix=$(cygpath --mixed "$VCPKG_INSTALLATION_ROOT")/installed/x64-windows
          echo "$prefix/bin" >>"$GITHUB_PATH"
          {
            echo "PKG_CONFIG=$prefix/tools/pkgconf/pkgconf.exe"
            echo "PKG_CONFIG_PATH=$prefix/lib/pkgconfig"
            echo "CFLAGS=-I$prefix/include"
            echo "LDFLAGS=/LIBPATH:$prefix/lib"
          } >>"$GITHUB_ENV"
      - run: >-
          meson setup build --vsenv -Ddemo=disabled -Dtests=disabled -Dbullet=disabled
          -Denet=disabled -Dsodium=disabled
      - run: meson compile -C build
      - name: Compare with the golden traces
        run: python tests/golden/golden.py check build/tools/retick.exe
