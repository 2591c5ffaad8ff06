# shellcheck shell=bash
# Checks of an installation's files. Each takes the prefix. Linux only.

check_headers() {
    say "Compiling each header alone, as C99 and as C++11"
    local header flags=(-Wall -Wextra -pedantic -Werror -fsyntax-only "-I$1/include")
    for header in "$1"/include/retick/*.h; do
        printf '#include <retick/%s>\nint main(void);\n' "${header##*/}" >"alone-${header##*/}.c"
    done
    gcc -x c -std=c99 "${flags[@]}" alone-*.c
    g++ -x c++ -std=c++11 "${flags[@]}" alone-*.c
}

declared_functions() {
    cat "$1"/include/retick/*.h | tr '\n' ' ' | grep -oP 'RTK_API [^(;#]*?\K\brtk_\w+(?=\()' | sort
}

# defined_symbols [NM OPTIONS] LIBRARIES
defined_symbols() {
    nm --extern-only --defined-only --format=just-symbols "$@" | sort
}

check_libraries() {
    say "Checking the libraries' names and symbols"
    local name
    for name in libretick libretick-enet libretick-secure libretick-webrtc; do
        [[ -f $1/lib/$name.a ]] || die "there is no $name.a"
        objdump -p "$1/lib/$name.so" | grep "SONAME  *$name\.so\.[0-9]" >/dev/null ||
            die "$name.so has no soname"
    done
    diff <(declared_functions "$1") <(defined_symbols --dynamic "$1"/lib/libretick*.so) ||
        die "the lines above are only declared (<) or only exported (>)"
    if defined_symbols "$1"/lib/libretick*.a | grep -v '^rtk_'; then
        die "a static library defines the names above, which could clash with a game's"
    fi
    if objdump -p "$1/lib/libretick.so" | grep -E 'NEEDED.*(enet|sodium|nice|ssl)'; then
        die "the core needs a network library"
    fi
    objdump -p "$1/lib/libretick-webrtc.so" | grep 'NEEDED.*libnice' >/dev/null ||
        die "libnice is not linked dynamically, as its licence needs"
}

check_man_page() {
    say "Checking the man page"
    local page=$1/share/man/man1/retick.1 command commands
    [[ -z $(groff -man -ww -z "$page" 2>&1) ]] || die "groff -man -ww finds fault with retick.1"
    commands=$("$1/bin/retick" --help | grep -oP '^  \K[a-z]+')
    for command in $commands; do
        grep -qw "$command" "$page" || die "retick.1 leaves out the command $command"
    done
}
